cimport cython
from libc cimport math

from wekalike.classifiers.functions cimport _linear

ctypedef Py_ssize_t Int

cdef Int WEAKEST, NONE, EACH
cdef double NAN


@cython.final
cdef class LeastSquares:
    # The data
    cdef const double[:, ::1] x           # by row and column
    cdef const double[::1] y, weights     # by row

    # Settings, from `FitRules`
    cdef double ridge
    cdef bint drops_collinear
    cdef Int selection                    # which columns to try dropping: WEAKEST, NONE or EACH
    cdef object solver                    # what replaces Cholesky's method, if `has_solver`
    cdef bint has_solver

    # The rows and columns in hand. A place is a position among those columns; the class is last.
    cdef Int count, width                 # how many rows, and columns without the class
    cdef double total                     # their weight
    cdef Int[::1] sources                 # by place: the column of `x`
    cdef double[::1] cells                # by row and place
    cdef readonly double[::1] means       # by place
    cdef readonly double[::1] deviations  # by place
    cdef double[::1] z                    # one row, standardised
    cdef double[:, ::1] gram              # see `cross_products`
    cdef double[:, ::1] factor            # the part of it that is being solved

    # The fit in hand
    cdef readonly Int size                # how many slopes
    cdef Int[::1] places                  # by slope
    cdef readonly Int[::1] columns        # by slope: the column of `x`, once the fit is final
    cdef readonly double[::1] slopes
    cdef readonly double intercept
    cdef double[::1] errors               # by row in hand, from `squared_error`

    @cython.locals(solved=int)
    cpdef fit(self, const Int[::1] rows, const Int[::1] columns)

    @cython.locals(j=Int, k=Int)
    cdef int fit_part(self, const Int[::1] rows, const Int[::1] columns, Int width) except -1 nogil

    @cython.locals(i=Int, j=Int, at=Int, weight=double)
    cdef void load(self, const Int[::1] rows, const Int[::1] columns, Int width) noexcept nogil

    @cython.locals(
        total=double, width=Int, i=Int, j=Int, at=Int, weight=double, step=double, squares=double
    )
    cdef void find_deviations(self, const Int[::1] rows) noexcept nogil

    @cython.locals(width=Int, i=Int, j=Int, k=Int, at=Int, root=double, z=double)
    cdef void cross_products(self, const Int[::1] rows) noexcept nogil

    @cython.locals(size=Int, j=Int, k=Int, solved=int)
    cdef int solve(self) except -1 nogil

    cdef int ask_solver(self) except -1 with gil

    @cython.locals(scaled=double)
    cdef double strength(self, Int k) noexcept nogil

    @cython.locals(best=Int, k=Int, gap=double)
    cdef Int extreme(self, double sign) noexcept nogil

    @cython.locals(place=Int, j=Int)
    cdef Int remove(self, Int k) noexcept nogil

    @cython.locals(j=Int)
    cdef void restore(self, Int k, Int place) noexcept nogil

    @cython.locals(result=double, i=Int, at=Int, total=double, k=Int, error=double)
    cdef double squared_error(self) noexcept nogil

    @cython.locals(
        freedom=Int, least=double, full_error=double, best=Int, first=Int, k=Int, place=Int,
        score=double,
    )
    cdef int select(self) except -1 nogil
