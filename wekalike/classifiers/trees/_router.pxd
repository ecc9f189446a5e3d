cimport cython

ctypedef Py_ssize_t Int

cdef Int BY_LABEL, AT_MOST, BELOW, EQUALS, BLOCK, FEW_ROWS

@cython.locals(found=Int, node=Int)
cpdef bint is_tree(const int[::1] branches, const int[::1] attribute) noexcept

@cython.locals(tied=bint)
cdef bint goes_right(Int test, double threshold, double value) noexcept nogil


@cython.final
cdef class Router:
    # The tree; see `Tree`
    cdef const int[::1] attribute, first, branches
    cdef const signed char[::1] test
    cdef const double[::1] threshold, share
    cdef const double[:, ::1] outputs
    cdef bint from_root

    cdef const double[:, ::1] values  # the cells, by attribute and row

    # For a block of rows
    cdef Int[128] reached             # the node that each is at
    cdef Int[128] moving              # those that may go further
    cdef Int[128] onward              # the next node of each of those

    # For a row with missing values, by depth
    cdef Int[::1] path                # the node
    cdef Int[::1] cursor              # its next branch
    cdef double[::1] scale            # the product of the shares above it
    cdef double[:, ::1] sums          # the output of its finished branches

    @cython.locals(value=double, child=Int)
    cdef inline Int step(self, Int node, Int row) noexcept nogil

    @cython.locals(child=Int)
    cdef Int descend(self, Int node, Int row) noexcept nogil

    @cython.locals(i=Int, j=Int, still=Int)
    cdef void descend_together(self, const Int[::1] rows, Int start, Int count) noexcept nogil

    @cython.locals(c=Int)
    cdef void enter(self, Int level, Int node, double scale) noexcept nogil

    @cython.locals(level=Int, child=Int, scale=double, c=Int)
    cdef void blend(self, Int node, Int row) noexcept nogil

    @cython.locals(c=Int)
    cdef inline void add_output(
        self, Int node, Int row, double[:, ::1] totals, Int place
    ) noexcept nogil

    @cython.locals(i=Int)
    cdef void add_blocks(self, const Int[::1] rows, double[:, ::1] totals) noexcept nogil

    cpdef add_outputs(self, cells, const Int[::1] rows, double[:, ::1] totals)

    @cython.locals(
        starts="const Py_ssize_t[::1]", columns="const Py_ssize_t[::1]",
        stored="const double[::1]", line="double[:, ::1]", i=Int, k=Int,
    )
    cpdef add_sparse_outputs(self, cells, const Int[::1] rows, double[:, ::1] totals)
