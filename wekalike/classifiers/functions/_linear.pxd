cimport cython
from libc cimport math

@cython.locals(i=Py_ssize_t, j=Py_ssize_t, k=Py_ssize_t, factor=double)
cpdef void add_product(const double[:, ::1] left, const double[:, ::1] right, double[:, ::1] out)

@cython.locals(i=Py_ssize_t, j=Py_ssize_t, k=Py_ssize_t, entry=Py_ssize_t, factor=double)
cpdef void add_sparse_product(
    const Py_ssize_t[::1] starts, const Py_ssize_t[::1] columns, const double[::1] values,
    const double[:, ::1] right, double[:, ::1] out,
)

@cython.locals(i=Py_ssize_t, k=Py_ssize_t, entry=Py_ssize_t, other=Py_ssize_t, factor=double)
cpdef void add_product_of_sparse(
    const Py_ssize_t[::1] starts, const Py_ssize_t[::1] columns, const double[::1] values,
    const Py_ssize_t[::1] firsts, const Py_ssize_t[::1] places, const double[::1] cells,
    double[:, ::1] out,
)

@cython.locals(i=Py_ssize_t, j=Py_ssize_t, k=Py_ssize_t, total=double, rest=double)
cdef bint factorise(double[:, ::1] a) noexcept nogil

@cython.locals(i=Py_ssize_t, k=Py_ssize_t)
cpdef bint solve_in_place(double[:, ::1] a, double[::1] b) noexcept nogil

@cython.locals(j=Py_ssize_t, k=Py_ssize_t, value=double)
cpdef void solve_lower(
    const double[:, :, ::1] factors, Py_ssize_t first, double[::1] totals, double[::1] b
) noexcept nogil

@cython.locals(j=Py_ssize_t, k=Py_ssize_t, value=double)
cpdef void solve_upper(
    const double[:, :, ::1] factors, double[::1] totals, double[::1] b
) noexcept nogil

@cython.locals(j=Py_ssize_t, old=double)
cpdef void add_rank_one(
    const double[::1] p, double[::1] beta, double[::1] d, double alpha
) noexcept nogil

@cython.locals(
    j=Py_ssize_t, rest=double, sigma=double, q=double, theta=double, floor=double, square=double,
    rho=double,
)
cpdef void drop_rank_one(
    const double[::1] p, double[::1] beta, double[::1] d, double alpha
) noexcept nogil
