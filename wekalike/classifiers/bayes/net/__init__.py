"""The Bayesian network classifier: its inputs, counts, tables and files."""
