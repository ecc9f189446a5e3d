cimport cython
from libc cimport math

cdef double NAN
cdef double[::1] POWERS

@cython.locals(
    at=Py_ssize_t, whole=cython.longlong, digits=Py_ssize_t, decimals=Py_ssize_t,
    after_point=bint, letter=Py_UCS4, value=double,
)
cdef double number(str text, Py_ssize_t start, Py_ssize_t end, Py_UCS4 point) except? -1

@cython.locals(first=Py_ssize_t)
cdef bint is_exponent(str text, Py_ssize_t at, Py_ssize_t end) noexcept

@cython.locals(letter=Py_UCS4)
cdef Py_ssize_t word_start(str text, Py_ssize_t at) noexcept

@cython.locals(letter=Py_UCS4, end=Py_ssize_t)
cdef Py_ssize_t word_end(str text, Py_ssize_t at) except -1

@cython.locals(mark=Py_UCS4)
cdef Py_ssize_t escaped_end(str text, Py_ssize_t at) noexcept

@cython.locals(text=str, words=list, at=Py_ssize_t, end=Py_ssize_t)
cpdef list arff_words(str line)

@cython.locals(
    columns=Py_ssize_t[::1], values=double[::1], ends=Py_ssize_t[::1], weights=double[::1],
    sparse=cython.uchar[::1], width=Py_ssize_t, size=Py_ssize_t, at=Py_ssize_t, end=Py_ssize_t,
    count=Py_ssize_t, stored=Py_ssize_t, braced=bint, column=Py_ssize_t, index=double,
    value=double, weight=double, word=str,
)
cpdef Py_ssize_t arff_rows(
    str text, Py_ssize_t[::1] cursor, const unsigned char[::1] numeric, list known,
    object convert, tuple cells, tuple rows,
) except -1

cdef Py_ssize_t value_end(str text, Py_ssize_t at) except -1

@cython.locals(count=Py_ssize_t, room=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t, quoted=bint)
cpdef Py_ssize_t csv_row(
    str text, Py_ssize_t at, Py_UCS4 separator, str quotes, Py_ssize_t[:, ::1] spans
) except -1

cdef Py_ssize_t blanks_end(str text, Py_ssize_t at, Py_UCS4 separator) noexcept

@cython.locals(mark=Py_UCS4, last=Py_ssize_t)
cdef Py_ssize_t doubled_end(str text, Py_ssize_t at) noexcept

@cython.locals(
    width=Py_ssize_t, size=Py_ssize_t, spans=Py_ssize_t[:, ::1], count=Py_ssize_t,
    dropped=Py_ssize_t, found=Py_ssize_t, column=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t,
    value=double,
)
cpdef tuple csv_numbers(
    str text, Py_ssize_t[::1] cursor, Py_UCS4 separator, str quotes, str missing,
    double[:, :] values, Py_ssize_t[::1] starts, unsigned char[::1] seen,
)

cdef bint is_bare(str text, Py_ssize_t at, Py_ssize_t end, Py_UCS4 separator) noexcept

@cython.locals(at=Py_ssize_t, grouped=bint)
cdef int notation(str text, Py_ssize_t start, Py_ssize_t end) noexcept

@cython.locals(
    spans=Py_ssize_t[:, ::1], numbered=list, row=Py_ssize_t, place=Py_ssize_t, column=Py_ssize_t,
    codes=dict, word=str,
)
cpdef list csv_words(
    str text, Py_UCS4 separator, str quotes, const Py_ssize_t[::1] starts,
    const Py_ssize_t[::1] columns, double[:, :] values,
)
