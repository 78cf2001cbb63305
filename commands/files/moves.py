"""Renaming many files into a folder, all of them or none."""

import errno
import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from commands.files.output import keep_mode
from ledger.disk import rename


@contextmanager
def moving(spares: Path) -> Iterator["Moves"]:
    """After an error, every move is taken back. Old files wait in `spares` until then."""
    with _unbroken(), ExitStack() as undo:
        yield Moves(spares, undo)
        undo.pop_all()


class Moves:
    def __init__(self, spares: Path, undo: ExitStack) -> None:
        self._spares, self._undo, self._count = spares, undo, 0

    def _spare(self) -> Path:
        self._count += 1
        return self._spares / f"old-{self._count}"

    def add(self, draft: Path, target: Path) -> None:
        if not target.parent.exists():
            target.parent.mkdir(draft.parent.stat().st_mode)
            self._undo.callback(target.parent.rmdir)
        if os.path.lexists(target):
            raise OSError(errno.EEXIST, f"{target.name} appeared just now; try again")
        rename(draft, target)
        self._undo.callback(target.unlink)

    def put(self, draft: Path, target: Path) -> None:
        if not target.exists():
            self.add(draft, target)
            return
        shutil.copy2(target, spare := self._spare())
        keep_mode(target, draft)
        rename(draft, target)
        self._undo.callback(rename, spare, target)

    def remove(self, target: Path) -> None:
        rename(target, spare := self._spare())
        self._undo.callback(rename, spare, target)


@contextmanager
def _unbroken() -> Iterator[None]:
    """Ctrl-C, a closed terminal and a plain `kill` wait until the end."""
    if sys.platform == "win32":
        yield
        return
    held = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, held)
