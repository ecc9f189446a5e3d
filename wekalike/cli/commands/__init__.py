"""The commands that wekalike adds to Weka's: `wekalike new-plugin` is the module `new_plugin`.

Each has a one-line docstring for the list of commands, and `run(args) -> int`.
"""
