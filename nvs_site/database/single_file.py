"""Quick jobs run one after another, whatever their threads.

Python runs one thread at a time and changes at every row that a query reads. Threads that take
turns so do far less than one, and a tap among them holds the write lock several times as long.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


class SingleFile:
    def __init__(self, overtaken_after_s: float) -> None:
        """A job that is slow, or waits for a lock, holds up the next for only that long."""
        self._patience = overtaken_after_s
        self._moved = threading.Condition()
        self._first: int | None = None
        self._until = 0.0

    def run(self, job: Callable[[], T]) -> T:
        self._join()
        try:
            return job()
        finally:
            self._leave()

    @contextmanager
    def stepping_aside(self) -> Iterator[None]:
        """For a wait on the disk, or on another writer."""
        was_first = self._leave()
        try:
            yield
        finally:
            if was_first:
                self._join()

    def _join(self) -> None:
        with self._moved:
            while self._first is not None and (left := self._until - time.monotonic()) > 0:
                self._moved.wait(left)
            self._first, self._until = threading.get_ident(), time.monotonic() + self._patience

    def _leave(self) -> bool:
        with self._moved:
            if self._first != threading.get_ident():
                return False
            self._first = None
            self._moved.notify()
            return True


single_file = SingleFile(overtaken_after_s=0.025)
