cimport cython

from wekalike.javacompat cimport _arithmetic

@cython.locals(
    half=double, count=Py_ssize_t, i=Py_ssize_t, visited=double, downward=Py_ssize_t,
    place=Py_ssize_t, offset=double, mass=double,
)
cpdef void add_kernels(
    const double[::1] values, const Py_ssize_t[::1] starts, const double[::1] centres,
    const double[::1] weights, double total, double precision, double deviation, double[::1] sums,
)
