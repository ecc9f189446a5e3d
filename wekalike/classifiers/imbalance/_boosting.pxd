cimport cython

ctypedef Py_ssize_t Int

cdef double LEAST_HESSIAN


@cython.final
cdef class Grower:
    cdef const unsigned char[:, ::1] bins
    cdef const Int[::1] offsets, nominal
    cdef Int leaves, min_rows
    cdef double ridge
    cdef Int[::1] left, feature, cut, missing_left, start, end, slot, rows, spare
    cdef double[::1] value, gain, gradient, hessian
    cdef double[:, ::1] cells

    @cython.locals(size=Int, node=Int, i=Int, curvature=double)
    cpdef Int grow(self, const double[::1] g, const double[::1] h, double rate, double[::1] raw)

    @cython.locals(i=Int, size=Int, best=Int, node=Int)
    cdef Int grow_nodes(self, const double[::1] g, const double[::1] h) noexcept nogil

    @cython.locals(gradient=double, hessian=double, i=Int)
    cdef void open(
        self, Int node, Int start, Int end, Int slot, const double[::1] g, const double[::1] h
    ) noexcept nogil

    @cython.locals(
        cells="double[::1]", bins="const unsigned char[:, ::1]", offsets="const Py_ssize_t[::1]",
        cell=Int, i=Int, j=Int, row=Int, gradient=double, hessian=double,
    )
    cdef void count_cells(self, Int node, const double[::1] g, const double[::1] h) noexcept nogil

    @cython.locals(
        start=Int, end=Int, middle=Int, small=Int, old=Int, fresh=Int, cell=Int,
        whole="double[::1]", part="double[::1]",
    )
    cdef void split(
        self, Int node, Int child, const double[::1] g, const double[::1] h
    ) noexcept nogil

    @cython.locals(
        j=Int, cut=Int, middle=Int, others=Int, missing=Int, i=Int, row=Int, place=Int,
        goes_left=cython.bint,
    )
    cdef Int partition(self, Int node) noexcept nogil

    @cython.locals(
        total=Int, cells="double[::1]", whole=double, best=double, j=Int, first=Int, last=Int,
        g=double, h=double, rows=double, cell=Int, score=double, absent=double, other=double,
        missing_left=cython.bint,
    )
    cdef void find_split(self, Int node) noexcept nogil

    @cython.locals(other_g=double, other_h=double, other_rows=double)
    cdef inline double score(self, Int node, double g, double h, double rows) noexcept nogil


@cython.locals(tree=Int, column=Int, row=Int, node=Int, x=double, goes_left=cython.bint)
cpdef void add_trees(
    const double[:, ::1] values,
    const Int[::1] roots,
    const Int[:, ::1] nodes,
    const double[::1] numbers,
    double[:, ::1] raw,
)
