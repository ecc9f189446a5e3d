cimport cython
from libc cimport math

from wekalike.classifiers.functions._gram cimport FreeRows, Gram, Int, Support
from wekalike.javacompat._random cimport Random

cdef double INFINITY
cdef long long PAUSE

cdef double snapped(double size, double bound) noexcept nogil


cdef class Regression:
    cdef Gram gram
    cdef readonly Support support
    cdef readonly double b          # the threshold, which is taken off the output
    cdef const double[::1] y, bounds
    cdef double[::1] beta           # the support's coefficients
    cdef double tube, epsilon
    cdef double k11, k12, k22       # of the pair in hand: the kernel's values,
    cdef double b1, b2, gap         # its coefficients and the difference of its residuals so far,
    cdef double d1, d2              # and in the end the changes of its coefficients
    cdef bint examine_all

    @cython.final
    cdef bint is_free(self, Int i) noexcept nogil

    @cython.final
    @cython.locals(margin=double)
    cdef bint is_open(self, double s1, double s2) noexcept nogil

    @cython.final
    @cython.locals(
        total=double, low=double, high=double, a1=double, a2=double, wanted=double, new1=double,
        new2=double,
    )
    cdef bint slide(self, Int i, Int j, double s1, double s2, double eta) noexcept nogil

    @cython.final
    @cython.locals(above=double, below=double)
    cdef bint has_moved(self, double old, double new) noexcept nogil

    @cython.final
    @cython.locals(eta=double, used=Int, signs=Int, s1=double, s2=double)
    cdef bint solve_pair(self, Int i, Int j, double gap) noexcept nogil


@cython.final
cdef class Improved(Regression):
    cdef FreeRows free
    cdef double margin, b_up, b_low
    cdef Int i_up, i_low
    cdef bint sweeps_list
    cdef Int[::1] waiting           # the rows that were free when the sweep began
    cdef unsigned char[::1] stayed  # by row: whether it has been free ever since

    @cython.locals(pause=cython.longlong, solved=bint, moved=bint)
    cpdef bint advance(self)

    @cython.locals(changed=bint, i=Int)
    cdef bint sweep_all(self) noexcept nogil

    @cython.locals(changed=bint, count=Int, place=Int, i=Int)
    cdef bint sweep_free(self) noexcept nogil

    cdef double low_of(self, Int i, double residual) noexcept nogil

    cdef double up_of(self, Int i, double residual) noexcept nogil

    @cython.locals(residual=double, low=double, up=double, farther=bint)
    cdef bint examine(self, Int i) noexcept nogil

    @cython.locals(first=double, second=double)
    cdef bint step(self, Int i, Int j) noexcept nogil

    cdef void relist(self, Int i) noexcept nogil

    @cython.locals(residual=double)
    cdef void compete(self, Int i) noexcept nogil


@cython.final
cdef class Original(Regression):
    cdef double cost
    cdef Random random
    cdef double[::1] residuals, changes
    cdef Int sweeps

    @cython.locals(steps=Int, examined=Int, i=Int, enough=Int)
    cpdef bint advance(self)

    @cython.locals(e=double, beta=double, _draw=Int, i=Int)
    cdef bint examine(self, Int j) noexcept nogil

    cdef bint is_inside(self, Int i) noexcept nogil

    @cython.locals(i=Int)
    cdef bint try_partners(self, Int j, bint only_free) noexcept nogil

    @cython.locals(k=Int, proposals=Int)
    cdef bint step(self, Int i, Int j) noexcept nogil

    cdef double proposal(self, Int i) noexcept nogil
