"""Weka's command lines: one module for each kind of scheme that runs alone, named after it.

Each has `run(scheme_class, args) -> int`, and `GENERAL`: the class whose options the command
itself takes, for the help.
"""
