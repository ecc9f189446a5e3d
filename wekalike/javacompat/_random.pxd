cimport cython

cdef unsigned long long MULTIPLIER, MASK
cdef long long INT_LIMIT


@cython.final
cdef class Random:
    cdef unsigned long long state
    cdef double spare_gaussian

    cdef long long bits(self, int count) noexcept nogil

    @cython.locals(draw=cython.longlong)
    cpdef long long next_int(self, long long bound) noexcept nogil

    @cython.locals(draw=cython.longlong)
    cpdef long long next_seed(self) noexcept nogil

    cpdef bint next_bool(self) noexcept nogil

    @cython.locals(high=cython.longlong)
    cpdef double next_double(self) noexcept nogil

    @cython.locals(result=double, x=double, y=double, square=double, scale=double)
    cpdef double next_gaussian(self)

    @cython.locals(out="double[::1]", i=Py_ssize_t)
    cpdef doubles(self, Py_ssize_t count)

    @cython.locals(out="Py_ssize_t[::1]", i=Py_ssize_t)
    cpdef ints(self, long long bound, Py_ssize_t count)

    @cython.locals(order="Py_ssize_t[::1]", i=Py_ssize_t, j=Py_ssize_t)
    cpdef permutation(self, Py_ssize_t count)


@cython.locals(ints="Py_ssize_t[::1]", rows="double[:, ::1]", i=Py_ssize_t, j=Py_ssize_t)
cpdef ints_and_doubles(Random random, long long bound, Py_ssize_t count, Py_ssize_t width)
