# cython: annotation_typing=False, boundscheck=False, wraparound=False, cdivision=True
"""The random walk by which Weka's genetic search gets out of a cycle: millions of steps."""

from typing import TYPE_CHECKING

try:
    import cython
except ImportError:
    from wekalike.javacompat import uncompiled as cython

if TYPE_CHECKING:
    from wekalike import javacompat


def is_cyclic(parents: list[int], count: int) -> bool:
    left, before = (1 << count) - 1, 0
    while left != before:
        before = left
        for node in range(count):
            if not parents[node] & left:
                left &= ~(1 << node)
    return left != 0


def flip_until_acyclic(masks: list[int], random: "javacompat.Random") -> list[int]:
    """Flip random arcs of at most 16 nodes, whose parents are bit masks, until no cycle is left."""
    count, parents, two_way = len(masks), [0] * 16, 0
    for head in range(count):
        parents[head] = masks[head]
    for head in range(count):
        for tail in range(head):
            two_way += parents[head] >> tail & parents[tail] >> head & 1
    with cython.nogil:
        # A two-way arc is a cycle, and nearly every step has one: that spares the full test.
        while two_way or is_cyclic(parents, count):
            place = random.next_int(count * count)
            head, tail = place // count, place % count
            if head != tail:
                parents[head] ^= 1 << tail
                two_way += (parents[tail] >> head & 1) * (2 * (parents[head] >> tail & 1) - 1)
    return [parents[head] for head in range(count)]
