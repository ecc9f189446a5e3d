"""The eigenvectors of a symmetric matrix, with the signs that Weka's LAPACK mostly gives them."""

import numpy as np

from wekalike.data import Floats


def signed_eigenvectors(matrix: Floats) -> tuple[Floats, Floats]:
    """The rising eigenvalues, and an eigenvector in each column.

    A vector is positive where it is largest, not as it stands but in the basis in which the
    matrix is tridiagonal. Weka's solver does the same unless rounding picks another entry.
    """
    if len(matrix) <= 2:
        values, vectors = np.linalg.eigh(matrix)
        return values, _plane_rotation(matrix, vectors) if len(matrix) == 2 else np.ones((1, 1))
    basis, tridiagonal = _reduced(matrix)
    values, vectors = np.linalg.eigh(tridiagonal)
    largest = vectors[np.abs(vectors).argmax(axis=0), np.arange(len(values))]
    return values, basis @ (vectors * np.sign(largest))


def _reduced(matrix: Floats) -> tuple[Floats, Floats]:
    """Householder's reduction from the last column backwards: the basis, and the matrix in it."""
    from scipy.linalg import hessenberg

    # SciPy starts from the first column, so it gets the matrix back to front.
    reduced, basis = hessenberg(matrix[::-1, ::-1], calc_q=True)
    beside = np.diag(np.diag(reduced, -1), -1)
    return basis[::-1, ::-1], (np.diag(np.diag(reduced)) + beside + beside.T)[::-1, ::-1]


def _plane_rotation(matrix: Floats, vectors: Floats) -> Floats:
    """The larger eigenvalue's vector (c, s) has c < 0 if the first variance is the larger."""
    (a, b), (_, d) = matrix
    c, s = vectors[:, 1]
    if b == 0:
        c, s = (-1.0, 0.0) if a > d else (0.0, 1.0) if a < d else (1.0, 0.0)
    elif a - d > 2 * abs(b):
        c, s = -np.sign(c) * c, -np.sign(c) * s
    else:
        c, s = np.sign(s) * c, np.sign(s) * s
    return np.array([[-s, c], [c, s]])
