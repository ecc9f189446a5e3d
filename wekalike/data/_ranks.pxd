cimport cython

from wekalike.javacompat cimport _arithmetic

ctypedef Py_ssize_t Int

cdef Int MOST, SLOTS
cdef long long SPREAD
cdef double NAN


@cython.final
cdef class Ranker:
    cdef const double[:, ::1] cells
    cdef const int[:, ::1] halves  # the bits of `cells`, two items for each
    cdef int[:, ::1] ranks
    cdef short[8192] slots         # the hash table: a value's number, or 0; all 0 between lines
    cdef double[::1] values        # by number
    cdef short[2049] slot_of       # by number
    cdef short[2049] place         # by number: the rank
    cdef Int[::1] order            # the numbers, by rising value

    @cython.locals(found=Int, size=Int, i=Int, value=double, bits=cython.longlong, slot=Int)
    cdef Int number(self, Int line) noexcept nogil

    @cython.locals(found=Int, k=Int, i=Int)
    cdef Int rank(self, Int line, double[::1] levels, Int start) noexcept nogil

    @cython.locals(levels="double[::1]", start=Int, k=Int)
    cpdef rank_each(self, const Int[::1] lines, Int[::1] spans, Int[::1] offsets)
