cimport cython
from libc cimport math

from wekalike.javacompat._random cimport Random

ctypedef Py_ssize_t Int

cdef double NAN


@cython.final
cdef class Grower:
    cdef const double[:, ::1] columns
    cdef const double[::1] weights, hits
    cdef Int tries
    cdef Random random
    cdef double[::1] values, numbers
    cdef Int[::1] rows, starts, ends  # Node i has rows[starts[i] : ends[i]].
    cdef Int[:, ::1] nodes

    @cython.locals(node=Int, size=Int, gain=double)
    cpdef Int grow(self, Int[::1] rows, Int[:, ::1] nodes, double[::1] numbers, double[::1] gains)

    @cython.locals(
        start=Int, end=Int, width=Int, i=Int, j=Int, k=Int, sign=Int, tried=Int, _=Int,
        weight=double, hits=double, best=double, cut=double, gain=double,
    )
    cdef double choose_test(self, Int node) noexcept nogil

    @cython.locals(i=Int, low=double, high=double, value=double, cut=double)
    cdef double random_cut(self, Int start, Int end, Int j, Int k, double sign) noexcept nogil

    @cython.locals(i=Int, left=double, left_hits=double, goes_left=double, after=double)
    cdef double gain(
        self, Int start, Int end, double cut, double weight, double hits
    ) noexcept nogil

    @cython.locals(i=Int, j=Int, k=Int, sign=Int, middle=Int, row=Int)
    cdef void split(self, Int node, Int child) noexcept nogil


cdef inline double entropy(double weight, double hits) noexcept nogil

@cython.locals(row=Int, node=Int, value=double)
cpdef void find_leaves(
    const double[:, :] points, const Int[:, ::1] nodes, const double[::1] numbers, double[::1] out
)
