cimport cython
from libc cimport math

from wekalike.classifiers.trees._grower cimport Grower
from wekalike.classifiers.trees._nodes cimport Int

cdef double LN2, NEAR, NAN, INFINITY


@cython.final
cdef class C45Grower(Grower):
    # Settings, from `C45Rules`
    cdef double least                 # two branches must weigh this much
    cdef double slack                 # how far above a cut its actual value may lie
    cdef double confidence            # of the error estimate
    cdef double z                     # the normal quantile of 1 - confidence
    cdef bint binary                  # test one label against the rest
    cdef bint mdl                     # charge for the number of possible cuts
    cdef bint actual_cuts             # lower a cut to a value in the data
    cdef unsigned char[::1] averaged  # by attribute: its gain counts towards the average

    cdef Int top                      # the first entry that no node holds

    # About the node in hand
    cdef double total                 # its weight
    cdef double[::1] gains            # by attribute; NaN if it has no valid split
    cdef double[::1] ratios           # by attribute: the gain ratio
    cdef double[::1] cuts             # by attribute: the best cut or label
    cdef double[:, ::1] sums          # by attribute: class weights, their total, branch weights

    # About the attribute in hand
    cdef double known                 # the weight of the rows that have a value
    cdef double before                # their entropy in nats, times that weight
    cdef double[::1] whole            # their weight, by class present
    cdef double[::1] left             # the part of that on the left of the cut in hand

    @cython.locals(index=Int)
    cdef inline double term(self, double x) noexcept nogil

    @cython.locals(weight=double, terms=double, c=Int)
    cpdef double entropy(self, Int node) noexcept nogil

    @cython.locals(most=double, c=Int)
    cdef double majority(self, Int node) noexcept nogil

    @cython.locals(after=double, k=Int)
    cdef double two_way_gain(self, double left) noexcept nogil

    @cython.locals(gain=double)
    cdef double gain_of(self, double after) noexcept nogil

    @cython.locals(spread=double)
    cdef double ratio_of(self, double gain, double branch_terms) noexcept nogil

    @cython.locals(found=Int)
    cdef void score(self, Int node, Int a) noexcept nogil

    @cython.locals(k=Int)
    cdef void score_table(self, Int node, Int a, Int found) noexcept nogil

    @cython.locals(heavy=Int, after=double, branch_terms=double, i=Int, weight=double, k=Int)
    cdef void score_all_labels(self, Int a, Int found) noexcept nogil

    @cython.locals(label=Int, left=double, k=Int, gain=double, ratio=double)
    cdef void score_each_label(self, Int a) noexcept nogil

    @cython.locals(
        least=double, rows=Int, i=Int, k=Int, cuts=Int, best=Int, most=double, left=double,
        best_left=double, offset=Int, rank=Int, apart=bint, gain=double, low=double, high=double,
        line=Int,
    )
    cdef void score_cuts(self, Int node, Int a, Int found) noexcept nogil

    @cython.locals(low=Int, high=Int, middle=Int)
    cdef double lowered(self, Int a, double cut) noexcept nogil

    @cython.locals(gains=double, valid=Int, i=Int, a=Int, best=Int, most=double)
    cdef Int best_attribute(self, Int node) noexcept nogil

    @cython.locals(a=Int, actual=bint)
    cdef int expand(self, Int node) except -1 nogil

    @cython.locals(j=Int, base=Int, i=Int, value=double, b=Int, line=Int)
    cdef void weigh_known(self, Int node, Int a, double cut, bint growing) noexcept nogil

    @cython.locals(a=Int, base=Int, branches=Int, b=Int, i=Int, c=Int, total=double)
    cdef void weigh_unknown(self, Int node) noexcept nogil

    @cython.locals(b=Int, unknown=Int, first=Int)
    cdef int share_out(self, Int node) except -1 nogil

    cpdef split(self, Int node)

    @cython.locals(waiting=Int, node=Int)
    cpdef grow(self)

    @cython.locals(base=double, q=double, z=double, root=double)
    cdef double pessimistic(self, double n, double errors) noexcept nogil

    @cython.locals(weight=double)
    cpdef double leaf_estimate(self, Int node) noexcept nogil

    @cython.locals(place=Int, i=Int, begin=Int, end=Int)
    cdef int lend_rows(self, Int node, Int child) except -1 nogil

    @cython.locals(waiting=Int, estimate=double, trial=Int, c=Int)
    cdef double raised_estimate(self, Int node, Int child) except? -1 nogil

    @cython.locals(waiting=Int, a=Int, cut=double)
    cdef int raise_child(self, Int node, Int child) except -1 nogil

    @cython.locals(
        as_leaf=double, as_tree=double, heaviest=Int, most=double, child=Int, raised=double
    )
    cdef int prune_node(self, Int node, bint raising) except -1 nogil

    @cython.locals(path="Py_ssize_t[::1]", depth=Int, node=Int)
    cpdef prune(self, bint raising)
