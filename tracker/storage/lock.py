"""One writer at a time. The system frees the lock when its process ends, however it ends."""

from contextlib import suppress
from pathlib import Path

from tracker.refusal import Refusal
from tracker.storage.disk import companion, refusing


class Lock:
    """Held from when it is made until it is released."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = companion(path, ".lock")
        self._take()

    def renew(self) -> None:
        """If the lock's file went away with its folder, take it again: the old one keeps nobody out."""
        with suppress(OSError):
            if self._file.stat().st_ino == self._inode:
                return
        stale = self._lock
        self._take()
        with suppress(OSError):
            stale.release()

    def release(self) -> None:
        with suppress(OSError):
            self._lock.release()

    def _take(self) -> None:
        from filelock import FileLock, Timeout  # Slow to import, and readers need none.

        with refusing(f"write in {self._file.parent.parent}"):
            self._file.parent.mkdir(exist_ok=True)
            lock = FileLock(self._file, blocking=False, thread_local=False)
            try:
                lock.acquire()
            except Timeout as error:
                raise Refusal(
                    f"{self._path.name} is already open in another tracker: close that one first. "
                    "To follow it from here, use tracker watch."
                ) from error
            self._lock, self._inode = lock, self._file.stat().st_ino
