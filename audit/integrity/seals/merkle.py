"""RFC 6962 Merkle trees."""

import hashlib
from collections.abc import Callable, Sequence

# The root of the full subtree of 2**level leaves whose last leaf has this index.
Node = Callable[[int, int], bytes]


def leaf_hash(leaf: bytes) -> bytes:
    return hashlib.sha256(b"\x00" + leaf).digest()


def _parent(left: bytes, right: bytes) -> bytes:
    return hashlib.sha256(b"\x01" + left + right).digest()


class Frontier:
    """All that a growing tree has to remember: its full subtrees' roots, the largest first."""

    def __init__(self, size: int = 0, peaks: Sequence[bytes] = ()) -> None:
        self.size, self.peaks = size, list(peaks)

    @classmethod
    def of(cls, start: int, end: int, node: Node) -> "Frontier":
        """Return the frontier of the leaves from `start` up to `end`."""
        size, peaks = end - start, []
        while start < end:
            level = (end - start).bit_length() - 1
            start += 1 << level
            peaks.append(node(level, start - 1))
        return cls(size, peaks)

    def push(self, leaf: bytes) -> list[bytes]:
        """Add a leaf. Gives the root of each subtree that it completes, from level 0."""
        completed = [leaf_hash(leaf)]
        while self.size >> (len(completed) - 1) & 1:
            completed.append(_parent(self.peaks.pop(), completed[-1]))
        self.peaks.append(completed[-1])
        self.size += 1
        return completed

    def root(self) -> bytes:
        if not self.peaks:
            return hashlib.sha256().digest()
        root = self.peaks[-1]
        for peak in reversed(self.peaks[:-1]):
            root = _parent(peak, root)
        return root


def _siblings(index: int, size: int) -> list[tuple[int, int]]:
    """Return the ranges of leaves beside the path from a leaf to the root, the lowest first."""
    start, end, ranges = 0, size, []
    while end - start > 1:
        middle = start + (1 << (end - start - 1).bit_length() - 1)
        if index < middle:
            ranges.append((middle, end))
            end = middle
        else:
            ranges.append((start, middle))
            start = middle
    return ranges[::-1]


def proof(index: int, size: int, node: Node) -> list[bytes]:
    return [Frontier.of(start, end, node).root() for start, end in _siblings(index, size)]


def proves(leaf: bytes, index: int, size: int, path: Sequence[bytes], root: bytes) -> bool:
    if not 0 <= index < size or len(path) != len(ranges := _siblings(index, size)):
        return False
    digest = leaf_hash(leaf)
    for (start, _), sibling in zip(ranges, path, strict=True):
        digest = _parent(digest, sibling) if start > index else _parent(sibling, digest)
    return digest == root
