cimport cython
from libc cimport math

from wekalike.classifiers.functions._gram cimport FreeRows, Gram, Support

cdef Py_ssize_t FREE, UP, DOWN


@cython.final
cdef class Solver:
    cdef Gram gram
    cdef FreeRows free
    cdef readonly Support support     # of a machine that is not linear
    cdef readonly double[::1] weights  # of one that is
    cdef const double[::1] y, bounds
    cdef double[::1] alpha
    cdef Py_ssize_t[::1] status
    cdef readonly double b_up, b_low  # the extreme errors, and the rows that have them
    cdef Py_ssize_t i_up, i_low
    cdef double tolerance, epsilon
    cdef double k11, k12, k22, e1, e2  # the kernel's values and the errors of the pair in hand
    cdef bint linear, examine_all

    @cython.locals(pause=cython.longlong, solved=bint)
    cpdef bint advance(self)

    @cython.locals(changed=bint, i=Py_ssize_t)
    cdef bint sweep_all(self) noexcept nogil

    @cython.locals(changed=bint, i=Py_ssize_t)
    cdef bint sweep_free(self) noexcept nogil

    @cython.locals(result=double, entry=Py_ssize_t)
    cdef double output(self, Py_ssize_t i) noexcept nogil

    cdef void compete(self, Py_ssize_t i, double error) noexcept nogil

    @cython.locals(status=Py_ssize_t, error=double, below=double, above=double, margin=double, low=bint)
    cdef bint examine(self, Py_ssize_t i) noexcept nogil

    @cython.locals(
        a1=double, a2=double, sign=double, low=double, high=double, eta=double, moved=double,
        first=double,
    )
    cdef bint step(self, Py_ssize_t i, Py_ssize_t j) noexcept nogil

    @cython.locals(pull1=double, pull2=double, v1=double, v2=double, at_low=double, at_high=double)
    cdef double better_end(self, Py_ssize_t i, Py_ssize_t j, double low, double high) noexcept nogil

    @cython.locals(sign=double, a1=double, result=double)
    cdef double objective(
        self, Py_ssize_t i, Py_ssize_t j, double a2, double v1, double v2
    ) noexcept nogil

    @cython.locals(old=double, is_free=bint, change=double, entry=Py_ssize_t)
    cdef double move(self, Py_ssize_t i, double moved) noexcept nogil

    cdef void spread(self, Py_ssize_t i, Py_ssize_t j, double first, double second) noexcept nogil
