"""Testing classifiers: the protocols, the statistics, and Weka's text for them."""
