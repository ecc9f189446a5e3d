"""HoeffdingTree: what a leaf gathers, how a stream grows the tree, and the model."""
