cimport cython
from libc cimport math

from wekalike.javacompat cimport _arithmetic

ctypedef Py_ssize_t Int

cdef double INFINITY, NAN
cdef Py_ssize_t POLYNOMIAL, NORMALISED, RADIAL, PEARSON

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
cdef class Postings:
    cdef const Int[::1] starts, columns
    cdef const double[::1] values
    cdef Int[::1] firsts, ends  # by column: its run in the next two
    cdef int[::1] holders       # the place of a row that has a cell there
    cdef double[::1] cells
    cdef Int[::1] places        # by row: its place among the `size` that are listed, or -1
    cdef double[::1] dots       # by place
    cdef Int size

    @cython.locals(entry=Int, end=Int)
    cdef void enter(self, Int j, double dot) noexcept nogil

    cdef void clear(self) noexcept nogil

    @cython.locals(entry=Int, value=double, column=Int, other=Int)
    cdef void meet(self, Int i) noexcept nogil


@cython.final
cdef class Gram:
    cdef const Int[::1] starts, columns
    cdef const double[::1] values, squares
    cdef double[:, ::1] table
    cdef bint whole               # the table has every row, so a value serves both orders
    cdef double[::1] unpacked     # the row `held`, with its zeros
    cdef Int held, shape
    cdef readonly Int count
    cdef double p, q
    cdef bint is_thin
    cdef Postings postings        # of thin rows: those that were asked for of late
    cdef Int patience, meetings   # requests until `held` meets them; how often a row has
    cdef readonly long long requests, evaluations

    @cython.locals(entry=Int)
    cdef void hold(self, Int i) noexcept nogil

    @cython.locals(dot=double)
    cdef inline double evaluate(self, Int i, Int j) noexcept nogil

    @cython.locals(entry=Int, result=double)
    cdef inline double dot(self, Int j) noexcept nogil

    @cython.locals(result=double)
    cdef inline double thin_dot(self, Int j) noexcept nogil

    @cython.locals(result=double)
    cdef double value(self, Int i, Int j) noexcept nogil


@cython.final
cdef class Support:
    cdef Gram gram
    cdef readonly Int[::1] rows
    cdef readonly Int size
    cdef readonly double[::1] coefficients  # by row

    cdef void assign(self, Int i, double coefficient) noexcept nogil

    @cython.locals(result=double, place=Int, j=Int)
    cdef double output(self, Int i) noexcept nogil


@cython.locals(place=Int, later=Int)
cdef Int strike(Int[::1] rows, Int size, Int row) noexcept nogil


@cython.final
cdef class FreeRows:
    cdef readonly Gram gram
    cdef unsigned char[::1] is_free  # by row
    cdef double[::1] resting         # by row: its error while it is not free
    cdef Int[::1] places             # by row: its place, or the gap that it left, or -1
    cdef Int[::1] rows               # by place; the gap of row i has -1 - i
    cdef double[::1] errors, shifts  # by place
    cdef Int size, end               # the number of free rows, and of places in use
    cdef double[::1] store           # `stride` kernel values for each of the first places
    cdef Int stride
    cdef Int spare                   # where two more rows of values start, for the other places
    cdef Int[::1] filled             # by place: how many of its values are in the store
    cdef Int[::1] kept               # scratch for `tidy`
    cdef Int[::1] rising             # the free rows in index order
    cdef Int cursor                  # where `following` last looked in that
    cdef double least, most          # what `rank` found
    cdef Int lowest, highest

    cdef double error(self, Int i) noexcept nogil

    cdef void set_error(self, Int i, double error) noexcept nogil

    @cython.locals(place=Int)
    cdef void assign(self, Int i, bint is_free, double shift) noexcept nogil

    @cython.locals(place=Int)
    cdef Int following(self, Int i) noexcept nogil

    @cython.locals(size=Int, old=Int, outgrown=bint, place=Int, known=Int, cell=Int)
    cdef void tidy(self) noexcept nogil

    @cython.locals(own=Int, start=Int, first=Int, place=Int)
    cdef Int similarities(self, Int i, Int side) noexcept nogil

    @cython.locals(left=Int, right=Int, place=Int)
    cdef void spread(self, Int i, Int j, double first, double second) noexcept nogil

    @cython.locals(least=double, most=double, lowest=Int, highest=Int, place=Int, value=double)
    cdef void rank(self) noexcept nogil
