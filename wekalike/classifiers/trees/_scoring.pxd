cimport cython

from wekalike.classifiers.trees._nodes cimport Grower, Int
from wekalike.javacompat cimport _arithmetic
from wekalike.javacompat._random cimport Random

cdef double LN2, NEAR, NAN, INFINITY


cdef class Scorer(Grower):
    cdef double cut
    cdef double[:, ::1] sides, saved, chosen

    @cython.final
    @cython.locals(index=Int)
    cdef inline double term(self, double x) noexcept nogil

    @cython.final
    @cython.locals(b=Int, k=Int)
    cdef void clear(self, Int branches) noexcept nogil

    @cython.final
    @cython.locals(b=Int, k=Int)
    cdef void copy(self, double[:, ::1] source, double[:, ::1] target, Int branches) noexcept nogil

    @cython.final
    @cython.locals(weight=double, y=double)
    cdef void add(self, Int b, Int i, double part) noexcept nogil

    @cython.final
    @cython.locals(weight=double, y=double, square=double)
    cdef void move_left(self, Int i) noexcept nogil

    @cython.final
    @cython.locals(weight=double, k=Int)
    cdef double weight_of(self, Int b) noexcept nogil

    @cython.final
    @cython.locals(weight=double)
    cdef double squared_error(self, Int b) noexcept nogil

    @cython.final
    @cython.locals(result=double, total=double, k=Int, weight=double, b=Int)
    cdef double class_entropy(self, Int branches) noexcept nogil

    @cython.final
    @cython.locals(result=double, total=double, k=Int, weight=double, b=Int)
    cdef double impurity(self, Int branches) noexcept nogil

    @cython.locals(unknown=Int, i=Int, lacks=Int)
    cdef Int start_right(self, Int node, Int a) noexcept nogil

    @cython.locals(most=double, low=Int, high=Int, i=Int, rank=Int, above=Int, gain=double)
    cdef double sweep(self, Int a, Int begin, Int end, Int branches, double prior) noexcept nogil

    @cython.locals(below=double, above=double, middle=double)
    cdef double midpoint(self, Int a, Int low, Int high) noexcept nogil

    @cython.locals(first=Int, i=Int, label=Int)
    cdef Int tally(self, Int node, Int a) noexcept nogil

    @cython.locals(labels=Int, most=double, k=Int, label=Int, gain=double)
    cdef double best_label(self, Int a) noexcept nogil

    @cython.locals(best=Int, most=double, cut=double, i=Int, a=Int, gain=double, known=Int)
    cpdef best_stump(self)


@cython.final
cdef class GainGrower(Scorer):
    cdef double least, least_variance, prior
    cdef Int deepest, tries
    cdef bint first_drawn_wins, exact
    cdef Random random
    cdef const int[:, ::1] places
    cdef Int[::1] holders, moved
    cdef double[::1] shares
    cdef readonly double[::1] gains, uses

    @cython.locals(begin=Int, count=Int, i=Int)
    cdef void arrange(self, Int node, Int a) noexcept nogil

    @cython.locals(
        found=Int, total=Int, k=Int, most=double, best=Int, left=Int, i=Int, result=double,
        weight=Int, gain=double,
    )
    cdef double quick_gain(self, Int node, Int a) noexcept nogil

    @cython.locals(first=Int, branches=Int, prior=double, i=Int, b=Int)
    cdef double gain(self, Int node, Int a) noexcept nogil

    @cython.locals(k=Int, b=Int)
    cdef void pool(self, Int branches) noexcept nogil

    @cython.locals(total=double, used=Int, b=Int)
    cdef Int find_shares(self, Int branches) noexcept nogil

    @cython.locals(weight=double, most=double, c=Int, pure=bint, i=Int)
    cdef bint is_settled(self, Int node) noexcept nogil

    @cython.locals(
        k=Int, best=Int, most=double, cut=double, left=Int, tried=Int, a=Int, i=Int, gain=double
    )
    cdef int expand(self, Int node) except -1 nogil

    @cython.locals(b=Int)
    cdef void keep(self, Int branches) noexcept nogil

    @cython.locals(first=Int, branches=Int, heavy=Int, b=Int, k=Int)
    cdef int fill_children(self, Int node) except -1 nogil

    @cython.locals(waiting=Int, node=Int)
    cpdef grow(self, rows, weights)
