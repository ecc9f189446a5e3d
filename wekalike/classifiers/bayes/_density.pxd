cimport cython
from libc cimport math

from wekalike.javacompat cimport _arithmetic

@cython.locals(
    half=double, count=Py_ssize_t, i=Py_ssize_t, visited=double, downward=Py_ssize_t,
    place=Py_ssize_t, offset=double, mass=double,
)
cpdef void add_kernels(
    const double[::1] values, const Py_ssize_t[::1] starts, const double[::1] centres,
    const double[::1] weights, double total, double precision, double deviation, double[::1] sums,
)

@cython.locals(total=double, count=Py_ssize_t, i=Py_ssize_t)
cpdef double mean_gap(const double[::1] rising) noexcept

@cython.locals(i=Py_ssize_t, x=double, c=Py_ssize_t)
cpdef void add_numbers(
    const double[:] values, const Py_ssize_t[:] classes, const double[:] weights, double precision,
    double[:, ::1] sums,
)

@cython.locals(i=Py_ssize_t, place=Py_ssize_t, large=Py_ssize_t, c=Py_ssize_t)
cpdef void multiply_dense(
    const Py_ssize_t[::1] places, const double[:, ::1] table, double floor, double[:, ::1] products
)

@cython.locals(
    i=Py_ssize_t, entry=Py_ssize_t, j=Py_ssize_t, is_stored=bint, are_small=bint, c=Py_ssize_t
)
cpdef void multiply_sparse(
    const Py_ssize_t[::1] starts, const Py_ssize_t[::1] columns, const Py_ssize_t[::1] places,
    const double[:, ::1] table, const double[:, ::1] usual, double floor, double[:, ::1] products,
)


@cython.final
cdef class Prequential:
    cdef double[:, ::1] table
    cdef const Py_ssize_t[::1] starts
    cdef const double[::1] precisions, powers  # by input; its power is its weight
    cdef double[::1] products                  # by class: scratch for `winner`

    @cython.locals(at=Py_ssize_t, mean=double, deviation=double, squares=double)
    cdef void refresh(self, Py_ssize_t j, Py_ssize_t c) noexcept nogil

    @cython.locals(at=Py_ssize_t, precision=double, label=Py_ssize_t, result=double, offset=double)
    cdef double chance(self, Py_ssize_t j, double x, Py_ssize_t c) noexcept nogil

    @cython.locals(classes=Py_ssize_t, total=double, best=Py_ssize_t, c=Py_ssize_t, j=Py_ssize_t)
    cdef Py_ssize_t winner(self, const double[::1] row) noexcept nogil

    @cython.locals(
        result=double, product=double, j=Py_ssize_t, at=Py_ssize_t, x=double, precision=double,
        gap=double, z=double,
    )
    cdef double score(self, const double[::1] row, Py_ssize_t c, bint is_bound) noexcept nogil

    @cython.locals(own=double, c=Py_ssize_t, other=double)
    cdef bint is_right(self, const double[::1] row, Py_ssize_t label) noexcept nogil

    @cython.locals(j=Py_ssize_t, at=Py_ssize_t, x=double, label=Py_ssize_t)
    cdef void learn(self, const double[::1] row, Py_ssize_t c, double weight) noexcept nogil

    @cython.locals(i=Py_ssize_t)
    cpdef run(
        self, const double[:, ::1] values, const Py_ssize_t[::1] labels, const double[::1] weights,
        unsigned char[::1] right,
    )


@cython.locals(steps=double)
cdef double snapped(double x, double precision) noexcept nogil
