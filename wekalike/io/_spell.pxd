cimport cython
from libc cimport math

cdef int put_digits(bytearray out, long long digits, int decimals) except -1

cdef int put_leading(bytearray out, long long digits, int decimals) except -1

@cython.locals(scaled=double, nearest=double)
cdef bint put_number(bytearray out, double value, int decimals, double scale, bint exact) except -1

@cython.locals(
    out=bytearray, scale=double, row=Py_ssize_t, at=Py_ssize_t, column=Py_ssize_t, value=double,
    words=list,
)
cpdef bytearray lines(
    const Py_ssize_t[::1] starts, const Py_ssize_t[::1] columns, const double[::1] values,
    const unsigned char[::1] sparse, list endings, bytes separator, int decimals, bint exact,
    const unsigned char[::1] numeric, list labels, object spell,
)

@cython.locals(byte=cython.uchar)
cdef int put_bytes(bytearray out, bytes word) except -1
