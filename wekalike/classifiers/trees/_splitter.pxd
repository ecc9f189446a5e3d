cimport cython

from wekalike.classifiers.trees._criterion cimport Criterion
from wekalike.classifiers.trees._grower cimport Grower
from wekalike.classifiers.trees._nodes cimport Int

cdef double INFINITY


cdef class Splitter(Grower):
    cdef Criterion criterion
    cdef double[:, ::1] sides   # the criterion's table: the split in hand
    cdef double[:, ::1] saved   # that of the best cut so far, of the attribute in hand
    cdef double[:, ::1] chosen  # that of the best attribute so far
    cdef double[::1] totals     # for a stump: the sums of the rows that have the attribute in hand
    cdef double cut             # the best cut or label of the attribute in hand
    cdef double rival           # for a stump: the best gain of the attributes before it

    cdef void turn_to(self, Int node) noexcept nogil

    @cython.locals(unknown=Int, i=Int, lacks=Int, line=Int)
    cdef Int start_right(self, Int node, Int a) noexcept nogil

    @cython.locals(found=Int, most=double, k=Int, i=Int, gain=double)
    cdef double sweep_table(self, Int a) noexcept nogil

    @cython.locals(
        most=double, low=Int, high=Int, i=Int, rank=Int, above=Int, gain=double, line=Int,
        slack=double, right=double, scale=double, own=double,
    )
    cdef double sweep(self, Int a, Int begin, Int end, Int branches, double prior) noexcept nogil

    @cython.locals(least=double, total=double, i=Int, b=Int)
    cdef double entropy_scale(self, Int begin, Int end, Int branches) noexcept nogil

    @cython.locals(below=double, above=double, middle=double)
    cdef double midpoint(self, Int a, Int low, Int high) noexcept nogil

    @cython.locals(first=Int, i=Int, label=Int, found=Int, line=Int)
    cdef Int count_labels(self, Int node, Int a) noexcept nogil

    @cython.locals(labels=Int, most=double, k=Int, label=Int, gain=double)
    cdef double best_label(self, Int a) noexcept nogil

    @cython.locals(
        best=Int, most=double, cut=double, sorts=Int, i=Int, j=Int, k=Int, a=Int, gain=double,
        known=Int, tabled=bint,
    )
    cpdef best_stump(self, int[:, ::1] orders, bint known_orders)

    @cython.locals(i=Int)
    cdef void move_rows(self, int[:, ::1] orders, Int sort) noexcept nogil
