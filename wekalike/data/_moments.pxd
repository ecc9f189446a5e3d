cimport cython

@cython.locals(
    i=Py_ssize_t, j=Py_ssize_t, total=double, mean=double, squares=double, x=double, step=double
)
cpdef void add_rows(
    const double[:, :] values, const double[:] weights, double[:, ::1] sums
) noexcept nogil
