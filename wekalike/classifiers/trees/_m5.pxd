cimport cython
from libc cimport math

from wekalike.classifiers.functions._least_squares cimport Int, LeastSquares
from wekalike.javacompat cimport _arithmetic

cdef double NEAR, INFINITY

cdef double variance(double total, double squares, double count) noexcept nogil
cdef double root_floor(double value, double near, double its_root) noexcept nogil
cdef double charge(double error, Int count, Int parameters) noexcept nogil


@cython.final
cdef class M5Grower:
    # The data
    cdef const double[:, ::1] x          # by column and row
    cdef const double[::1] y, weights    # by row
    cdef Int class_place                 # how many columns come before the class in the data
    cdef LeastSquares fitter

    # Settings
    cdef double least                    # a node with fewer rows is a leaf
    cdef bint prunes
    cdef bint constant                   # each model is a mean

    # The tree, by node
    cdef readonly Int size               # nodes in use
    cdef readonly bint misplaced         # some model has been spoilt by `misplace_slopes`
    cdef readonly double root_deviation  # of the class
    cdef readonly Int[::1] attribute     # the column that is tested
    cdef readonly double[::1] threshold
    cdef readonly Int[::1] right         # the right child; 0 for a leaf
    cdef readonly Int[::1] counts        # of rows
    cdef readonly double[:, ::1] models  # the slope of each column, then the intercept
    cdef readonly double[::1] errors     # the model's root mean squared error
    cdef unsigned char[:, ::1] tested    # the columns tested here or below, before any pruning

    # Scratch
    cdef Int[::1] rows                   # those of the node in hand, after its ancestors'
    cdef double[::1] misses              # by row: the error of the leaf that now has it
    cdef Int[::1] order, moved           # for sorting
    cdef double[::1] keys, targets       # the sorted values, and their classes
    cdef double cut                      # the best of the column in hand
    cdef Int[::1] listed                 # the columns of a regression

    @cython.locals(count=Int)
    cpdef grow(self, rows)

    @cython.locals(total=double, squares=double, i=Int, y=double)
    cdef double deviation(self, Int begin, Int count) noexcept nogil

    @cython.locals(node=Int, i=Int, j=Int, below=Int, own=Int, as_leaf=double, as_tree=double)
    cdef Int subtree(self, Int begin, Int count) except -1 nogil

    @cython.locals(a=Int, end=Int, count=Int, child=Int, i=Int, j=Int, parameters=Int)
    cdef Int child(self, Int node, Int begin, bint left) except -1 nogil

    @cython.locals(most=double, a=Int, score=double)
    cdef void choose_test(self, Int node, Int begin, Int count) noexcept nogil

    @cython.locals(i=Int, row=Int)
    cdef void sort_rows(self, Int a, Int begin, Int count) noexcept nogil

    @cython.locals(
        edge=Int, total=double, squares=double, left=double, left_squares=double, right=double,
        right_squares=double, i=Int, y=double, whole=double, most=double, last_left=double,
        last_right=double, left_root=double, right_root=double, k=double, rest=double,
        on_left=double, on_right=double, floor=double, score=double,
    )
    cdef double best_cut(self, Int count, double to_beat) noexcept nogil

    @cython.locals(width=Int, listed=Int, parameters=Int, j=Int, k=Int)
    cdef Int fit_model(self, Int node, Int begin, Int count) except -1 nogil

    @cython.locals(k=Int, last=Int)
    cdef void misplace_slopes(self) noexcept nogil

    @cython.locals(i=Int)
    cdef double subtree_error(self, Int begin, Int count) noexcept nogil

    @cython.locals(squares=double, total=double, i=Int)
    cdef double root_mean_square(self, Int begin, Int count, double[::1] errors) noexcept nogil
