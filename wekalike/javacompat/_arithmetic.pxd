cimport cython
from libc cimport math

# A function that "returns" Wide returns nothing. Where it can, GCC compiles it twice, and the loader
# takes the copy that suits the processor. AVX2 has no fused multiply-add, so both round alike.
cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 8 && !defined(__clang__)
    #pragma GCC diagnostic ignored "-Wattributes"
    #define WEKALIKE_WIDE __attribute__((target_clones("avx2", "default"))) void
    #else
    #define WEKALIKE_WIDE void
    #endif
    """
    ctypedef void Wide "WEKALIKE_WIDE"

cdef double INFINITY
cdef double[64] ROOTS, ROOT_ERRORS
cdef double[2046] POWERS

cdef double nearest_steps(double x) noexcept nogil

@cython.locals(steps=double, n=Py_ssize_t)
cpdef double java_exp(double x) noexcept nogil

@cython.locals(r=double, square=double, cube=double, total=double)
cdef double exp_beside(double x, double steps, double root, double error) noexcept nogil

@cython.locals(scaled=double)
cdef double upper_half(double x) noexcept nogil

@cython.locals(
    steps=double, n=Py_ssize_t, root=double, r=double, a=double, b=double, rest=double,
    series=double, small=double, whole=double, total=double,
)
cpdef double java_log(double x) noexcept nogil

@cython.locals(z=double, p=double, q=double)
cdef double erf_near_zero(double x) noexcept nogil

@cython.locals(p=double, q=double)
cdef double erfc_positive(double x) noexcept nogil

@cython.locals(x=double, z=double, tail=double)
cpdef double normal_cdf(double a) noexcept nogil

@cython.locals(z=double, p=double, q=double)
cpdef double ln_gamma(double x) noexcept nogil

@cython.locals(p=double, q=double, series=double)
cdef double stirling(double x) noexcept nogil

@cython.locals(i=Py_ssize_t)
cpdef void normal_cdf_each(double[::1] values) noexcept nogil

@cython.locals(i=Py_ssize_t)
cpdef void ln_gamma_each(double[::1] values) noexcept nogil

@cython.locals(i=Py_ssize_t)
cpdef void log_each(double[::1] values) noexcept nogil

@cython.locals(
    near=double[128], roots=double[128], errors=double[128], powers=double[128], whole=int[128],
    block=Py_ssize_t, first=Py_ssize_t, count=Py_ssize_t, i=Py_ssize_t, far=Py_ssize_t,
    n=Py_ssize_t, x=double,
)
cpdef Wide exp_each(double[::1] values) noexcept nogil

@cython.locals(i=Py_ssize_t, total=double)
cpdef double sum_in_order(const double[::1] values) noexcept nogil

cdef void order_pair(
    const double[::1] keys, Py_ssize_t[::1] order, Py_ssize_t i, Py_ssize_t j
) noexcept nogil

@cython.locals(middle=Py_ssize_t, pivot=double, i=Py_ssize_t, j=Py_ssize_t)
cpdef void quicksort(
    const double[::1] keys, Py_ssize_t[::1] order, Py_ssize_t left, Py_ssize_t right
) noexcept nogil

@cython.locals(place=Py_ssize_t, key=double, j=Py_ssize_t)
cpdef void group_by_swaps(const double[::1] keys, Py_ssize_t[::1] order) noexcept nogil
