cimport cython
from libc cimport math

ctypedef const unsigned char* Bytes
ctypedef unsigned char Byte

cdef double NAN
cdef Py_ssize_t _SLOTS
cdef double[::1] POWERS

@cython.locals(
    at=Py_ssize_t, whole=cython.longlong, digits=Py_ssize_t, decimals=Py_ssize_t,
    after_point=bint, letter=Byte, value=double,
)
cdef double number(Bytes data, Py_ssize_t start, Py_ssize_t end, Byte point) except? -1

@cython.locals(first=Py_ssize_t)
cdef bint is_exponent(Bytes data, Py_ssize_t at, Py_ssize_t end) noexcept

@cython.locals(letter=Byte)
cdef Py_ssize_t word_start(Bytes data, Py_ssize_t at) noexcept

@cython.locals(letter=Byte, end=Py_ssize_t)
cdef Py_ssize_t word_end(Bytes data, Py_ssize_t at) except -1

@cython.locals(mark=Byte)
cdef Py_ssize_t escaped_end(Bytes data, Py_ssize_t at) noexcept

@cython.locals(held=bytes, data=Bytes, words=list, at=Py_ssize_t, end=Py_ssize_t)
cpdef list arff_words(str line)

@cython.locals(
    columns=Py_ssize_t[::1], values=double[::1], ends=Py_ssize_t[::1], weights=double[::1],
    sparse=cython.uchar[::1], width=Py_ssize_t, size=Py_ssize_t, at=Py_ssize_t, end=Py_ssize_t,
    count=Py_ssize_t, stored=Py_ssize_t, braced=bint, column=Py_ssize_t, index=double,
    value=double, weight=double, word=str, latest=Py_ssize_t[:, ::1], slot=Py_ssize_t,
    cell=Py_ssize_t,
)
cpdef Py_ssize_t arff_rows(
    str text, Bytes data, Py_ssize_t[::1] cursor, const Byte[::1] numeric, list known,
    object convert, tuple cells, tuple rows,
) except -1

@cython.locals(step=Py_ssize_t)
cdef bint repeats(Bytes data, Py_ssize_t at, Py_ssize_t end, Py_ssize_t earlier) except -1

cdef Py_ssize_t value_end(Bytes data, Py_ssize_t at) except -1

@cython.locals(count=Py_ssize_t, room=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t, quoted=bint)
cpdef Py_ssize_t csv_row(
    Bytes data, Py_ssize_t size, Py_ssize_t at, Byte separator, bytes quotes,
    Py_ssize_t[:, ::1] spans,
) except -1

cdef bint is_blank(Byte letter) noexcept

cdef Py_ssize_t blanks_end(Bytes data, Py_ssize_t at, Byte separator) noexcept

@cython.locals(mark=Byte, last=Py_ssize_t)
cdef Py_ssize_t doubled_end(Bytes data, Py_ssize_t size, Py_ssize_t at) noexcept

@cython.locals(
    width=Py_ssize_t, size=Py_ssize_t, spans=Py_ssize_t[:, ::1], count=Py_ssize_t,
    dropped=Py_ssize_t, found=Py_ssize_t, column=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t,
    value=double,
)
cpdef tuple csv_numbers(
    str text, Bytes data, Py_ssize_t[::1] cursor, Byte separator, bytes quotes,
    str missing, double[:, :] values, Py_ssize_t[::1] starts, unsigned char[::1] seen,
)

cdef bint is_bare(Bytes data, Py_ssize_t at, Py_ssize_t end, Byte separator) noexcept

@cython.locals(at=Py_ssize_t, grouped=bint)
cdef int notation(Bytes data, Py_ssize_t start, Py_ssize_t end) noexcept

@cython.locals(
    spans=Py_ssize_t[:, ::1], numbered=list, row=Py_ssize_t, place=Py_ssize_t, column=Py_ssize_t,
    codes=dict, word=str,
)
cpdef list csv_words(
    str text, Bytes data, Byte separator, bytes quotes, const Py_ssize_t[::1] starts,
    const Py_ssize_t[::1] columns, double[:, :] values,
)
