cimport cython

from wekalike.javacompat cimport _arithmetic

ctypedef Py_ssize_t Int

cdef double LN2, NEAR


cdef class ClassTable:
    cdef const double[::1] terms  # n ln n for small whole n
    cdef double[:, ::1] sides     # the weights, by branch and class
    cdef Int[::1] present         # the classes to sum over; the others would only add zeros
    cdef Int present_count        # how many of `present` are in use

    @cython.final
    @cython.locals(index=Int)
    cdef inline double term(self, double x) noexcept nogil

    @cython.final
    @cython.locals(result=double, total=double, k=Int, weight=double, b=Int)
    cdef double entropy(self, Int first, Int end) noexcept nogil

    @cython.final
    @cython.locals(result=double, total=double, k=Int, weight=double, b=Int)
    cdef double conditional_entropy(self, Int first, Int end) noexcept nogil
