"""The Merkle tree as the database holds it."""

from django.db.models import Max

from audit.integrity.seals import merkle
from audit.integrity.seals.notes import BadSeal
from audit.models import Segment


class Tree:
    def __init__(self) -> None:
        self._nodes: dict[int, bytes] = {}

    def node(self, level: int, index: int) -> bytes:
        if index not in self._nodes:
            nodes = Segment.objects.filter(index=index).values_list("nodes", flat=True).first()
            if nodes is None:
                raise BadSeal(f"segment {index} is missing")
            self._nodes[index] = bytes(nodes)
        return self._nodes[index][32 * level : 32 * (level + 1)]

    def size(self) -> int:
        last = Segment.objects.aggregate(last=Max("index"))["last"]
        return 0 if last is None else int(last) + 1

    def frontier(self, size: int) -> merkle.Frontier:
        return merkle.Frontier.of(0, size, self.node)
