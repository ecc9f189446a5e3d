cimport cython
from libc cimport math

cdef double NORMAL, NEAR


@cython.final
cdef class Tally:
    cdef double[::1] cells
    cdef double weight


@cython.final
cdef class Rows:
    cdef const double[:, ::1] values
    cdef const double[:] weights
    cdef const Py_ssize_t[::1] labels, starts   # Of each attribute: its labels, and its first cell.
    cdef readonly Py_ssize_t size               # The cells of a tally.
    cdef double acuity                          # The least standard deviation.

    @cython.locals(result=Tally, row=Py_ssize_t)
    cpdef Tally tally(self, list rows)

    @cython.locals(weight=double, j=Py_ssize_t, x=double, at=Py_ssize_t, label=Py_ssize_t)
    cpdef void add(self, Tally tally, Py_ssize_t row, double sign) noexcept

    @cython.locals(before=double, mean=double, total=double, step=double)
    cdef inline void move_mean(self, Tally tally, Py_ssize_t at, double x, double weight) noexcept

    cdef inline double deviation(self, Tally tally, Py_ssize_t at) noexcept

    cdef inline double share(self, Tally tally, Py_ssize_t at, Py_ssize_t label) noexcept

    @cython.locals(total=double, j=Py_ssize_t, at=Py_ssize_t, label=Py_ssize_t, p=double, q=double)
    cdef double gain(self, Tally parent, Tally child) noexcept

    @cython.locals(total=double)
    cpdef double utility(self, Tally parent, list children)

    @cython.locals(count=Py_ssize_t, k=Py_ssize_t, total=double, gain=double)
    cpdef list trials(self, Tally parent, list children, Py_ssize_t row)
