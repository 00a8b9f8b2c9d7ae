"""Caches limited in bytes, because what they hold varies so much in size."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Protocol, TypeVar, TypeVarTuple, cast

from PIL import Image

_OVERHEAD = 3000  # An image's palette, row table and Python objects.


class Weighed(Protocol):
    @property
    def weight(self) -> int:
        """Roughly the bytes held."""


Arguments = TypeVarTuple("Arguments")
Made = TypeVar("Made", bound=Weighed)


def weight_of(*images: Image.Image | None) -> int:
    return sum(image.width * image.height * len(image.getbands()) + _OVERHEAD for image in images if image)


class Cache:
    """Drops what was used longest ago. Callers share the results, so they must not change them."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._held = 0
        self._kept: OrderedDict[Hashable, Weighed] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], Made]) -> Made:
        with self._lock:
            if (kept := self._kept.get(key)) is not None:
                self._kept.move_to_end(key)
                return cast(Made, kept)
        # Unlocked, so that one slow drawing holds up no other thread. At worst two threads both draw it.
        made = make()
        with self._lock:
            if key not in self._kept:
                self._kept[key] = made
                self._held += made.weight
            while self._held > self._budget:
                self._held -= self._kept.popitem(last=False)[1].weight
        return made

    def clear(self) -> None:
        with self._lock:
            self._kept.clear()
            self._held = 0


drawings = Cache(10_000_000)


def cached(draw: Callable[[*Arguments], Made]) -> Callable[[*Arguments], Made]:
    """Keep what `draw` returns in `drawings`."""

    @wraps(draw)
    def recall(*arguments: *Arguments) -> Made:
        return drawings.get((draw, arguments), lambda: draw(*arguments))

    return recall
