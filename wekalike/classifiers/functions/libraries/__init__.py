"""LIBSVM and LIBLINEAR, which train in the C libraries of the extra `libsvm`."""
