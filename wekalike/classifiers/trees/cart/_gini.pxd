cimport cython

from wekalike.javacompat cimport _arithmetic

ctypedef Py_ssize_t Int

cdef double INFINITY, MARGIN
cdef Int LEFT, RIGHT, UNKNOWN, WHOLE


@cython.final
cdef class GiniSplitter:
    # The tree's training rows
    cdef const double[:, ::1] values  # by input and row
    cdef const Int[::1] labels        # by row: its class
    cdef const double[::1] original   # by row: its whole weight
    cdef const Int[::1] spans         # by input: its number of labels, or -1 for a number
    cdef Int classes                  # how many are declared
    cdef Int class_place              # how many inputs stand before the class
    cdef Int most_in_full             # up to this many labels, every subset is tried
    cdef object heuristic             # orders more labels than that

    # The node in hand
    cdef const int[:, :] lists        # by input: its rows
    cdef Int count                    # how many
    cdef double[::1] weights          # by row: the part of it that is here
    cdef unsigned char[::1] side      # by row: LEFT, RIGHT or UNKNOWN

    # Its best split so far
    cdef readonly double gain
    cdef readonly Int attribute       # the input, or -1 if none beats the class
    cdef readonly double cut          # of a number: the left side is below it
    cdef readonly Int[::1] chosen     # of labels: those on the left, in printing order
    cdef readonly Int chosen_count    # how many
    cdef readonly double[:, ::1] table  # class weights by side
    cdef readonly double[::1] shares  # by side: its part of a row with an unknown value

    # The input in hand
    cdef Int known                    # the rows that have a value
    cdef double[:, ::1] sums          # class weights: LEFT, RIGHT, UNKNOWN, and the known WHOLE
    cdef double[:, ::1] trial         # LEFT and RIGHT with their parts of the unknown rows
    cdef double[::1] parent           # WHOLE with the unknown rows
    cdef Int[::1] present             # the labels that occur
    cdef Int found                    # how many
    cdef double[:, ::1] by_label      # class weights by label
    cdef double[:, ::1] originals     # by label: whole weights of the first class and the rest
    cdef double[::1] keys             # by label: what it is sorted by
    cdef unsigned char[::1] in_left   # by label: it is on the left; all zero between uses

    @cython.locals(i=Int, a=Int)
    cpdef choose(self, const int[:, :] lists, const double[::1] weights)

    @cython.locals(most=double)
    cdef int consider(self, Int a) except -1 nogil

    @cython.locals(c=Int, i=Int, row=Int)
    cdef void add_up(self, Int a) noexcept nogil

    @cython.locals(c=Int)
    cdef void start_sweep(self) noexcept nogil

    @cython.locals(most=double, i=Int, row=Int, low=double, high=double, estimate=double)
    cdef double try_cuts(self, Int a, double floor) noexcept nogil

    @cython.locals(i=Int, row=Int, label=Int, c=Int, k=Int)
    cdef int list_labels(self, Int a) except -1 nogil

    @cython.locals(k=Int, label=Int, total=double, start=Int, end=Int, share=double)
    cdef void order_by_share(self) noexcept nogil

    cdef int order_by_heuristic(self, Int a) except -1 with gil

    @cython.locals(most=double, one=Int, in_full=bint, number=Int, k=Int, estimate=double)
    cdef double try_sets(self, Int a, double floor) noexcept nogil

    @cython.locals(c=Int)
    cdef void place(self, Int label, Int left) noexcept nogil

    @cython.locals(c=Int, i=Int, row=Int, label=Int, k=Int)
    cdef void offer_set(self, Int a, bint backwards) noexcept nogil

    @cython.locals(left=double, right=double, c=Int)
    cdef inline double share_of(self, Int side) noexcept nogil

    @cython.locals(
        share=double, left=double, right=double, left_squares=double, right_squares=double,
        squares=double, c=Int, x=double, y=double, total=double,
    )
    cdef inline double estimate(self) noexcept nogil

    @cython.locals(
        left=double, right=double, c=Int, i=Int, row=Int, total=double, gain=double, side=Int
    )
    cdef bint offer(self, Int a) noexcept nogil

    @cython.locals(total=double, c=Int)
    cdef double weight(self, const double[::1] counts) noexcept nogil

    @cython.locals(total=double, squares=double, c=Int)
    cdef double gini(self, const double[::1] counts) noexcept nogil

    @cython.locals(total=double, i=Int, row=Int)
    cpdef double error(self, Int label)

    @cython.locals(a=Int, lefts=Int, rights=Int, k=Int, i=Int, row=Int, value=double, label=Int)
    cpdef assign(self)

    @cython.locals(lists="int[:, ::1]", weights="double[::1]", a=Int, place=Int, i=Int, row=Int)
    cpdef child(self, Int side, Int count)

    @cython.locals(flags="unsigned char[::1]", i=Int, value=double, label=Int)
    cpdef absent_labels(self)
