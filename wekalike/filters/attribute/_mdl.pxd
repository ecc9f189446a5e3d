cimport cython
from libc cimport math

from wekalike.data._entropy cimport ClassTable
from wekalike.javacompat cimport _arithmetic
from wekalike.javacompat._arithmetic cimport Wide

cdef double LN2
cdef Py_ssize_t MIXED, BLOCK, FEW_CUTS

@cython.locals(limit=double, i=Py_ssize_t, label=Py_ssize_t)
cpdef void weigh_labels(
    const double[:] column, const double[:] weights, double[::1] totals
) noexcept nogil

@cython.locals(block=Py_ssize_t, start=Py_ssize_t)
cpdef find_bins(const double[::1] column, const double[::1] cuts, double[::1] out)

@cython.locals(below="double[64]", k=Py_ssize_t, cut=double, i=Py_ssize_t, value=double)
cdef Wide compare_all(
    const double[::1] column, const double[::1] cuts, double[::1] out, Py_ssize_t start,
    Py_ssize_t count,
) noexcept nogil

@cython.locals(low="Py_ssize_t[64]", length=Py_ssize_t, half=Py_ssize_t, i=Py_ssize_t, value=double)
cdef void bisect_all(
    const double[::1] column, const double[::1] cuts, double[::1] out, Py_ssize_t start,
    Py_ssize_t count,
) noexcept nogil


@cython.final
cdef class CutFinder(ClassTable):
    cdef bint by_values          # count the possible cuts by distinct values, not by rows
    cdef bint kononenko          # his criterion, not Fayyad and Irani's
    cdef Py_ssize_t width        # the number of classes
    cdef Py_ssize_t presumed     # the class of the rows that are not listed, or -1
    cdef double[:, ::1] table    # class weights of each value, and then of each run
    cdef Py_ssize_t[::1] rows    # how many rows come before each run
    cdef Py_ssize_t[::1] values  # how many distinct values do

    @cython.locals(value=Py_ssize_t)
    cpdef void presume(self, Py_ssize_t label, const Py_ssize_t[::1] sizes)

    @cython.locals(
        out="Py_ssize_t[::1]", ends="Py_ssize_t[::1]",
        start=Py_ssize_t, waiting=Py_ssize_t, found=Py_ssize_t, gap=Py_ssize_t,
    )
    cpdef gaps(
        self, const double[::1] ranks, const Py_ssize_t[::1] classes, const double[::1] weights
    )

    @cython.locals(i=Py_ssize_t, rank=Py_ssize_t)
    cdef void count(
        self, const double[::1] ranks, const Py_ssize_t[::1] classes, const double[::1] weights
    ) noexcept nogil

    @cython.locals(
        runs=Py_ssize_t, rows=Py_ssize_t, last_kind=Py_ssize_t, value=Py_ssize_t,
        present=Py_ssize_t, kind=Py_ssize_t, added=Py_ssize_t, c=Py_ssize_t,
    )
    cdef Py_ssize_t gather(self) noexcept nogil

    @cython.locals(gap=Py_ssize_t, choices=double, pays=bint)
    cdef Py_ssize_t accepted_gap(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil

    @cython.locals(
        c=Py_ssize_t, run=Py_ssize_t, best=Py_ssize_t, whole=double, least=double, score=double
    )
    cdef Py_ssize_t best_gap(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil

    @cython.locals(c=Py_ssize_t)
    cdef void shift(self, Py_ssize_t run) noexcept nogil

    @cython.locals(count=double, c=Py_ssize_t)
    cdef double classes_in(self, Py_ssize_t side) noexcept nogil

    @cython.locals(total=double, c=Py_ssize_t)
    cdef double weight(self, Py_ssize_t side) noexcept nogil

    @cython.locals(k=double, whole=double, saved=double, delta=double)
    cdef bint fayyad_irani_pays(self, double choices) noexcept nogil

    cdef bint kononenko_pays(self, double choices) noexcept nogil

    @cython.locals(k=double, orders=double, c=Py_ssize_t)
    cdef double nats(self, Py_ssize_t side) noexcept nogil
