"""Stands in for the `cython` module in a kernel that runs as plain Python.

Declaring a function `nogil` only allows it to run without the interpreter's lock. To let go of
the lock, a kernel's entry point says `with cython.nogil:`.
"""

from contextlib import nullcontext

compiled = False
nogil = nullcontext()
