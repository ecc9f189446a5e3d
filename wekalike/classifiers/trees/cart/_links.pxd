cimport cython
from libc cimport math

ctypedef Py_ssize_t Int

cdef double NAN


@cython.final
cdef class Links:
    # The tree; see `BinaryTree`
    cdef readonly Int[::1] right
    cdef const Int[::1] attribute, starts
    cdef const int[::1] places
    cdef const double[::1] cut, share, errors
    cdef const double[:, ::1] outputs

    # By node, as last rated
    cdef double[::1] below          # the errors of its leaves
    cdef Int[::1] leaves            # their number
    cdef Int[::1] left_over         # the same, once the subtrees that save nothing are gone
    cdef double[::1] alphas         # what cutting it costs for each leaf that goes
    cdef Int[::1] weakest           # the node of its subtree to cut first; -1 for a leaf
    cdef unsigned char[::1] stale   # its subtree has changed since

    cdef Int[::1] stack             # nodes that wait for their turn
    cdef double[::1] scales         # the part of the row in hand that reaches each of those

    @cython.locals(span=Int, label=Int)
    cdef inline bint goes_left(self, Int node, double value) noexcept nogil

    @cython.locals(
        totals="double[:, ::1]", row=Int, waiting=Int, node=Int, scale=double, value=double, c=Int
    )
    cpdef distribution(self, const double[:, ::1] values)

    @cython.locals(done=Int, found=Int, node=Int, i=Int)
    cpdef double least_alpha(self, Int rows)

    @cython.locals(left=Int, right=Int, saved=double, alpha=double)
    cdef void rate(self, Int node, Int rows) noexcept

    @cython.locals(tied=bint)
    cdef Int weaker(self, Int first, Int second) noexcept

    @cython.locals(node=Int, target=Int)
    cpdef cut_weakest(self)
