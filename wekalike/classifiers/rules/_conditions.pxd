cimport cython
from libc cimport math

from wekalike.classifiers.trees._grower cimport Grower
from wekalike.classifiers.trees._nodes cimport Int

cdef double LN2, NEAR
cdef Int EQUALS, AT_MOST, ABOVE


@cython.final
cdef class RuleGrower(Grower):
    cdef double least               # the least weight that a condition covers
    cdef unsigned char[::1] used    # by attribute: it is nominal, and the rule tests it

    # The rule so far
    cdef double total               # the weight that it covers
    cdef double before              # the log of the wanted share of that

    # The best next condition so far
    cdef double gain, value
    cdef Int attribute, test

    # The best one of the attribute in hand
    cdef double own_gain, own_value
    cdef Int own_test

    @cython.locals(i=Int, a=Int)
    cpdef grow(self, const Int[::1] rows, const double[::1] weights, Int default)

    @cython.locals(wanted=double, i=Int)
    cdef bint add_condition(self) noexcept

    @cython.locals(found=Int, known=Int, i=Int)
    cdef void consider(self, Int a) noexcept nogil

    cdef double gain_of(self, double wanted, double weight) noexcept nogil

    @cython.locals(heavy=Int, i=Int, label=Int, weight=double, gain=double)
    cdef void try_labels(self, Int known) noexcept nogil

    @cython.locals(
        least=double, left=double, left_wanted=double, right=double, right_wanted=double, i=Int,
        wanted=double, weight=double, low=double, high=double,
    )
    cdef void try_cuts(self, Int a, Int known) noexcept nogil

    @cython.locals(first=double, second=double, tied=bint, gain=double, test=Int)
    cdef void offer(self, double cut, double p1, double t1, double p2, double t2) noexcept nogil

    @cython.locals(a=Int, kept=Int, line=Int, i=Int, gap=double)
    cdef void keep_covered(self) noexcept nogil
