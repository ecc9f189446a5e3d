cimport cython

ctypedef Py_ssize_t Int


@cython.final
cdef class Subsequences:
    cdef double decay
    cdef Int shift                  # 1 if skips are counted
    cdef double[:, :, ::1] partial  # the paper's K', by level, skips and end in the second text
    cdef double[:, ::1] recent      # its K'', for the last two numbers of skips
    cdef double[::1] endings        # by letter of the first text: the pairs that end there

    @cython.locals(
        decay=double, shift=Int, skips=Int, j=Int, old=double, run=double, side=Int, match=double,
        size=Int,
    )
    cdef void extend(self, Int level, double letter, const double[::1] text) noexcept nogil

    @cython.locals(top=Int, size=Int, total=double, i=Int, j=Int, skips=Int, level=Int)
    cdef double similarity(self, const double[::1] first, const double[::1] second) noexcept nogil

    @cython.locals(k=Int)
    cpdef compare(
        self, const double[::1] first, const Int[::1] starts, const double[::1] texts,
        double[::1] out,
    )
