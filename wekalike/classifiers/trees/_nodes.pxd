cimport cython

ctypedef Py_ssize_t Int

cdef struct Node:
    Int attribute     # the attribute that is tested
    Int test          # BY_LABEL, AT_MOST, BELOW or EQUALS
    Int first         # its first child
    Int branches      # how many children; 0 for a leaf
    Int depth         # 0 for the root
    Int begin         # its rows are the entries from here
    Int end           # up to here
    Int ceiling       # entries from here on are free for copies of its rows
    Int cursor        # the next child to visit, while pruning
    double threshold  # the value or label of a two-way test
    double share      # its part of a row that lacks the parent's attribute
    double weight     # of its rows
    double guess      # what it predicts, for `refill`
    double error      # what pruning compares: counted, squared or estimated

# A row, or the part of it that has reached a node.
cdef struct Entry:
    int row        # its index in the data
    int label      # its class; 0 for a numeric class
    double weight

cdef Int BY_LABEL, AT_MOST, BELOW, EQUALS


cdef class Nodes:
    # The data, from `Columns`
    cdef int[:, ::1] ranks                 # by line and row: a cell's rank or label; see `line_of`
    cdef const double[::1] levels          # the value of each rank
    cdef const Int[::1] offsets            # where each attribute's levels start
    cdef const Int[::1] spans              # each attribute's number of ranks, and so its missing rank
    cdef const int[::1] usual              # by attribute: the rank of most cells, or -1
    cdef const unsigned char[::1] nominal  # by attribute
    cdef const double[::1] targets         # by row: the class as a number
    cdef const Int[::1] labels             # by row: the class as a label
    cdef Int classes                       # 0 for a numeric class
    cdef Int width                         # counts a node: one a class, or 3 sums of a numeric class

    # For `SparseColumns`
    cdef bint sparse
    cdef const Int[::1] starts             # where each attribute's stored cells start
    cdef const int[::1] cell_rows          # by stored cell: its row
    cdef const int[::1] cell_ranks         # by stored cell: its rank

    # Settings
    cdef public bint exact                 # all sums are whole, so their order cannot matter
    cdef bint strict                       # a cut is BELOW, not AT_MOST
    cdef bint keeps_row_order              # children get copies, so a parent's rows stay in order
    cdef double least_share                # a branch with no more than this gets no unknown rows

    # The tree
    cdef public Int size                   # nodes in use
    cdef Node[::1] nodes
    cdef double[:, ::1] counts             # by node: its `width` counts
    cdef Entry[::1] entries                # the rows of all nodes
    cdef readonly object node_array        # `nodes` as NumPy sees it
    cdef readonly object count_array       # likewise `counts`
    cdef readonly object entry_array       # likewise `entries`
    cdef Int[::1] stack                    # nodes that wait for their turn
    cdef object stack_array                # `stack` as NumPy sees it

    # About the node in hand
    cdef Entry[::1] scratch                # a copy of its entries, while they are moved
    cdef Int[::1] branch_of                # by entry: its branch, or -1 if its value is missing
    cdef double[::1] branch_shares         # by branch: its part of the known weight
    cdef Int[::1] branch_ends              # by branch: its count of rows, and then its next place

    @cython.locals(i=Int)
    cpdef set_root_rows(self, const Int[:] rows, const double[:] weights)

    @cython.locals(zero=int, i=Int)
    cdef Int line_of(self, Int node, Int a) noexcept nogil

    cdef int make_room(self, Int nodes, Int entries) except -1 with gil

    @cython.locals(branches=Int, test=Int, child=Int)
    cdef int add_children(self, Int node, Int attribute, double threshold) except -1 nogil

    @cython.locals(branches=Int, b=Int)
    cdef Int push_children(self, Int node, Int waiting) noexcept nogil

    @cython.locals(
        begin=Int, branches=Int, a=Int, test=Int, cut=double, b=Int, unknown=Int, known=double,
        i=Int, value=double, count=Int, line=Int,
    )
    cdef Int assign_branches(self, Int node) noexcept nogil

    @cython.locals(first=Int, branches=Int, copying=bint, place=Int, b=Int, length=Int, i=Int)
    cdef int distribute_rows(self, Int node, Int unknown) except -1 nogil

    @cython.locals(unknown=Int, first=Int, b=Int)
    cdef int split_rows(self, Int node, bint keep_shares) except -1 nogil

    @cython.locals(
        begin=Int, count=Int, a=Int, cut=double, line=Int, offset=Int, strict=bint, right=Int,
        i=Int, value=double, first=Int, middle=Int,
    )
    cdef int part(self, Int node) except -1 nogil

    @cython.locals(first=Int, branches=Int, total=double, large=Int, most=Int, c=Int, child=Int)
    cdef int split_exactly(self, Int node) except -1 nogil

    @cython.locals(c=Int, total=double, i=Int, weight=double)
    cdef void count(self, Int node) noexcept nogil

    @cython.locals(waiting=Int, node=Int)
    cpdef refill(self, rows, weights, bint keep_shares)

    @cython.locals(error=double, i=Int, miss=double)
    cdef double error_of(self, Int node) noexcept nogil

    @cython.locals(done=Int, found=Int, node=Int, b=Int)
    cpdef reachable(self)
