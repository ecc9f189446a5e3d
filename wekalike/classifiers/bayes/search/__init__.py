"""The searches for a network's arcs, and the scores that guide them."""
