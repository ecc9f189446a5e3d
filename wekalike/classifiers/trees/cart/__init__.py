"""CART: binary splits by the Gini index, and cost-complexity pruning."""
