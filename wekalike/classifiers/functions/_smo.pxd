cimport cython
from libc cimport math

from wekalike.javacompat cimport _arithmetic

cdef double INFINITY
cdef Py_ssize_t POLYNOMIAL, NORMALISED, RADIAL, PEARSON, FREE, UP, DOWN

cdef double raised(double base, double exponent) noexcept nogil

@cython.locals(size=double, spread=double)
cdef double formula(
    Py_ssize_t shape, double p, double q, double xz, double xx, double zz
) noexcept nogil

@cython.locals(i=Py_ssize_t, j=Py_ssize_t)
cpdef void apply_formula(
    Py_ssize_t shape, double p, double q, double[:, ::1] dots,
    const double[::1] xx, const double[::1] zz,
)


@cython.final
cdef class Gram:
    cdef const Py_ssize_t[::1] starts, columns
    cdef const double[::1] values, squares
    cdef double[::1] table
    cdef double[:, ::1] unpacked
    cdef Py_ssize_t[::1] keys, held
    cdef Py_ssize_t shape, count
    cdef double p, q
    cdef bint whole
    cdef readonly long long requests, evaluations

    @cython.locals(entry=Py_ssize_t)
    cdef void hold(self, Py_ssize_t side, Py_ssize_t i) noexcept nogil

    @cython.locals(entry=Py_ssize_t, dot=double)
    cdef double evaluate(self, Py_ssize_t side, Py_ssize_t i, Py_ssize_t j) noexcept nogil

    @cython.locals(key=Py_ssize_t, cell=Py_ssize_t, result=double)
    cdef inline double value(self, Py_ssize_t side, Py_ssize_t i, Py_ssize_t j) noexcept nogil


@cython.locals(place=Py_ssize_t, later=Py_ssize_t)
cdef Py_ssize_t relist(
    Py_ssize_t[::1] rows, Py_ssize_t count, Py_ssize_t row, bint was, bint belongs
) noexcept nogil


@cython.final
cdef class Solver:
    cdef Gram gram
    cdef const double[::1] y, bounds
    cdef double[::1] errors
    cdef Py_ssize_t[::1] status, free
    cdef Py_ssize_t free_count, i_up, i_low
    cdef double tolerance, epsilon, k11, k12, k22
    cdef bint linear, examine_all
    cdef readonly double[::1] alpha, weights
    cdef readonly Py_ssize_t[::1] support
    cdef readonly Py_ssize_t support_count
    cdef readonly double b_up, b_low

    @cython.locals(pause=cython.longlong, solved=bint)
    cpdef bint advance(self)

    @cython.locals(changed=bint, i=Py_ssize_t)
    cdef bint sweep_all(self) noexcept nogil

    @cython.locals(changed=bint, i=Py_ssize_t)
    cdef bint sweep_free(self) noexcept nogil

    @cython.locals(result=double, entry=Py_ssize_t, place=Py_ssize_t, j=Py_ssize_t)
    cdef double output(self, Py_ssize_t i) noexcept nogil

    @cython.locals(error=double)
    cdef void compete(self, Py_ssize_t i) noexcept nogil

    @cython.locals(status=Py_ssize_t, below=double, above=double, margin=double, low=bint)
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

    @cython.locals(old=double, was_free=bint, is_free=bint, change=double, entry=Py_ssize_t)
    cdef double move(self, Py_ssize_t i, double moved) noexcept nogil

    @cython.locals(
        b_up=double, b_low=double, i_up=Py_ssize_t, i_low=Py_ssize_t, place=Py_ssize_t,
        row=Py_ssize_t, error=double,
    )
    cdef void spread(self, Py_ssize_t i, Py_ssize_t j, double first, double second) noexcept nogil
