cimport cython

from wekalike.classifiers.trees._nodes cimport Entry, Int
from wekalike.data._entropy cimport ClassTable


cdef class Criterion(ClassTable):
    cdef Int classes                # 0 for a numeric class
    cdef const double[::1] targets  # by row: a numeric class
    cdef bint weighs_first          # round y (y w), as RandomTree does, and not (y y) w

    @cython.locals(b=Int, k=Int)
    cdef void clear(self, Int branches) noexcept nogil

    @cython.locals(b=Int, k=Int)
    cdef void copy(self, double[:, ::1] source, double[:, ::1] target, Int branches) noexcept nogil

    @cython.locals(y=double)
    cdef void add(self, Int b, Entry entry, double part) noexcept nogil

    @cython.locals(weight=double, y=double, square=double)
    cdef void move_left(self, Entry entry) noexcept nogil

    @cython.locals(k=Int, b=Int)
    cdef void pool(self, Int branches) noexcept nogil

    @cython.locals(weight=double, k=Int)
    cdef double weight_of(self, Int b) noexcept nogil

    @cython.final
    @cython.locals(weight=double)
    cdef double squared_error(self, Int b) noexcept nogil

    @cython.locals(result=double, b=Int)
    cdef double impurity(self, Int branches) noexcept nogil
