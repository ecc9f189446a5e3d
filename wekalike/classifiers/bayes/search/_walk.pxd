cimport cython

from wekalike.javacompat._random cimport Random

@cython.locals(left=int, before=int, node=int)
cdef bint is_cyclic(const int* parents, int count) noexcept nogil

@cython.locals(count=int, parents="int[16]", two_way=int, head=int, tail=int, place=int)
cpdef list flip_until_acyclic(list masks, Random random)
