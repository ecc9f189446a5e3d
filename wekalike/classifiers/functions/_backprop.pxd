cimport cython

from wekalike.javacompat cimport _arithmetic

cdef double sigmoid(double x) noexcept nogil


@cython.final
cdef class Network:
    cdef const Py_ssize_t[::1] sizes, starts
    cdef double[::1] weights, changes
    cdef double[:, ::1] values, deltas
    cdef Py_ssize_t last
    cdef bint linear
    cdef double mid, half

    @cython.locals(
        i=Py_ssize_t, layer=Py_ssize_t, units=Py_ssize_t, unit=Py_ssize_t, start=Py_ssize_t,
        first=Py_ssize_t, x=double,
    )
    cdef void forward(self, const double[:, ::1] rows, Py_ssize_t row) noexcept nogil

    @cython.locals(total=double, unit=Py_ssize_t, output=double, error=double)
    cdef double compare(self, double target) noexcept nogil

    @cython.locals(
        i=Py_ssize_t, units=Py_ssize_t, unit=Py_ssize_t, first=Py_ssize_t, total=double,
        output=double,
    )
    cdef void backward(self, Py_ssize_t layer) noexcept nogil

    @cython.locals(
        i=Py_ssize_t, units=Py_ssize_t, unit=Py_ssize_t, first=Py_ssize_t, x=double, change=double
    )
    cdef void adjust(self, Py_ssize_t layer, double rate, double momentum) noexcept nogil

    @cython.locals(total=double, epoch=Py_ssize_t, row=Py_ssize_t, layer=Py_ssize_t)
    cpdef double run(
        self, const double[:, ::1] rows, const double[::1] targets, const double[::1] weights,
        const double[::1] rates, const double[::1] decays, double momentum,
    )

    @cython.locals(total=double, row=Py_ssize_t)
    cpdef double error(
        self, const double[:, ::1] rows, const double[::1] targets, const double[::1] weights
    ) noexcept nogil

    @cython.locals(row=Py_ssize_t, unit=Py_ssize_t)
    cpdef void predict(self, const double[:, ::1] rows, double[:, ::1] out)
