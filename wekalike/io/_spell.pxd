cimport cython
from libc cimport math


@cython.final
cdef class Sheet:
    cdef unsigned char[::1] letters
    cdef Py_ssize_t size

    cdef inline int reserve(self, Py_ssize_t more) except -1

    cdef inline int put(self, unsigned char letter) except -1

    @cython.locals(letter=cython.uchar)
    cdef int put_bytes(self, bytes word) except -1

    @cython.locals(count=int, rest=cython.ulonglong, at=Py_ssize_t, place=int)
    cdef int put_digits(self, unsigned long long digits, int decimals) except -1

    @cython.locals(scaled=double, nearest=cython.longlong)
    cdef bint put_number(self, double value, int decimals, double scale, bint exact) except -1


@cython.locals(
    out=Sheet, scale=double, row=Py_ssize_t, at=Py_ssize_t, column=Py_ssize_t, value=double,
    words=list,
)
cpdef bytes lines(
    const Py_ssize_t[::1] starts, const Py_ssize_t[::1] columns, const double[::1] values,
    const unsigned char[::1] sparse, list endings, bytes separator, int decimals, bint exact,
    const unsigned char[::1] numeric, list labels, object spell,
)
