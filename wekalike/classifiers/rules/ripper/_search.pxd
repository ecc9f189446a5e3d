cimport cython

from wekalike.classifiers.trees._grower cimport Grower
from wekalike.classifiers.trees._nodes cimport Entry, Int
from wekalike.javacompat cimport _arithmetic

cdef double LN2, NEAR
cdef Int EQUAL, AT_LEAST, AT_MOST


@cython.final
cdef class ConditionSearch(Grower):
    cdef double least             # the least positive weight that a condition covers
    cdef unsigned char[::1] used  # by attribute: it is nominal, and the rule tests it

    # The rule so far
    cdef double purity            # its smoothed share of positive weight
    cdef double before            # log2 of that

    # The best next condition so far
    cdef double gain
    cdef Int attribute, test, rank
    cdef double right             # the positive weight that it covers
    cdef double next_purity
    cdef Entry[::1] best_order    # the entries as its attribute's sort left them

    @cython.locals(i=Int, a=Int)
    cpdef start(self, const Int[:] rows, const double[:] weights, Int target, used)

    @cython.locals(i=Int)
    cpdef bint find(self)

    @cython.locals(i=Int)
    cdef void consider(self, Int a) noexcept nogil

    @cython.locals(purity=double, gain=double)
    cdef inline void offer(
        self, Int a, Int test, Int rank, double positive, double weight
    ) noexcept nogil

    @cython.locals(found=Int, i=Int, rank=Int, line=Int)
    cdef void try_labels(self, Int a) noexcept nogil

    @cython.locals(
        found=Int, unknown=Int, i=Int, rank=Int, positive=double, weight=double, below=double,
        positive_below=double, above=double, positive_above=double,
    )
    cdef void try_values(self, Int a) noexcept nogil

    @cython.locals(
        line=Int, known=Int, i=Int, rank=Int, positive=double, weight=double, below=double,
        positive_below=double, above=double, positive_above=double,
    )
    cdef void try_sorted(self, Int a) noexcept nogil

    @cython.locals(a=Int, kept=Int, line=Int, low=Int, high=Int, i=Int)
    cpdef accept(self)
