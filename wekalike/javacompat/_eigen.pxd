cimport cython
from libc cimport math

ctypedef Py_ssize_t Int
ctypedef double[::1] Vector
ctypedef double[:, ::1] Matrix

cdef double EPSILON

@cython.locals(large=double, small=double)
cdef double hypot(double a, double b) noexcept

@cython.locals(solver=Solver, i=Int)
cpdef symmetric_eigen(matrix)


@cython.final
cdef class Solver:
    cdef Int n     # the size of the matrix
    cdef Vector d  # its diagonal, and in the end its eigenvalues
    cdef Vector e  # what lies beside the diagonal
    cdef Matrix v  # the matrix, and in the end its eigenvectors

    @cython.locals(d=Vector, e=Vector, v=Matrix, scale=double, h=double, g=double, j=Int, k=Int)
    cdef void reflect(self, Int i) noexcept

    @cython.locals(d=Vector, e=Vector, v=Matrix, f=double, g=double, j=Int, k=Int)
    cdef void transform(self, Int i, double h) noexcept

    @cython.locals(d=Vector, v=Matrix, last=Int, g=double, i=Int, j=Int, k=Int)
    cdef void accumulate(self) noexcept

    @cython.locals(d=Vector, e=Vector, shifts=double, size=double, low=Int, high=Int)
    cdef void diagonalise(self) noexcept

    @cython.locals(
        d=Vector, e=Vector, v=Matrix, g=double, p=double, r=double, h=double, shift=double,
        next_d=double, next_e=double, c=double, c2=double, c3=double, s=double, s2=double,
        i=Int, k=Int,
    )
    cdef double sweep(self, Int low, Int high) noexcept

    @cython.locals(d=Vector, v=Matrix, least=Int, i=Int, j=Int)
    cdef void sort(self) noexcept
