cimport cython
from libc cimport math

cdef double LN2

cdef double x_log_x(double x) noexcept nogil

@cython.locals(result=double, total=double, c=Py_ssize_t)
cpdef double entropy(const double[::1] weights) noexcept nogil

@cython.locals(result=double, left_total=double, right_total=double, total=double, c=Py_ssize_t)
cpdef double split_entropy(const double[::1] left, const double[::1] right) noexcept nogil

@cython.locals(present=Py_ssize_t, c=Py_ssize_t)
cdef bint one_class(const double[:, ::1] table, Py_ssize_t row) noexcept nogil

@cython.locals(
    whole="double[::1]", left="double[::1]", right="double[::1]",
    c=Py_ssize_t, row=Py_ssize_t, best=Py_ssize_t, least=double, score=double,
)
cpdef Py_ssize_t best_gap(
    const double[:, ::1] table, Py_ssize_t start, Py_ssize_t end, double[:, ::1] sides
) noexcept nogil
