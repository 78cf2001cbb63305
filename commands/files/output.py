"""Where an export goes: a file that appears whole or not at all, a device, or standard output."""

import errno
import json
import os
import re
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import psutil

from ledger.archive.records import LINE_BYTES
from ledger.disk import flush_folder, refusing_write_errors, rename, write_new
from ledger.text import escape_controls

_DESCRIPTORS = ("/dev/fd/", "/dev/stderr", "/proc/")
_DRAFT = re.compile(r"\.ledger-export-(?P<pid>[0-9]{1,9})-[0-9a-f]{32}\.part")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def is_standard_output(path: str) -> bool:
    return path in ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


def _for_a_terminal(chunk: str) -> str:
    return escape_controls(chunk.removeprefix("\ufeff"), but="\n\t")


def ascii_json(chunk: str) -> str:
    """Return the same JSON in ASCII, as Windows PowerShell decodes what it redirects."""
    if chunk.isascii():
        return chunk
    escaped = _NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], chunk)
    return escaped if len(escaped) <= LINE_BYTES else chunk  # `import` reads no longer line


def write_standard_output(chunks: Iterable[str]) -> None:
    """Print an export. A pipe gets UTF-8, whatever the locale."""
    if sys.stdout.isatty():
        sys.stdout.writelines(map(_for_a_terminal, chunks))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(chunk.encode() for chunk in chunks)


def file_mode(*, private: bool) -> int:
    return 0o600 if private else 0o666


def write_file(path: str, chunks: Iterable[str], *, private: bool) -> None:
    """Write a file whole or not at all. Only its owner can read a new `private` one."""
    target = Path(path)
    with refusing_write_errors(path):
        if target.is_dir() or path.endswith(("/", os.sep)):
            raise OSError(errno.EISDIR, "it is a folder; name a file in it")
        if path.startswith(_DESCRIPTORS) or (target.exists() and not target.is_file()):
            with target.open("a", encoding="utf-8", newline="") as device:
                device.writelines(map(_for_a_terminal, chunks) if device.isatty() else chunks)
        else:
            _replace(Path(os.path.realpath(target)), chunks, file_mode(private=private))


def _replace(target: Path, chunks: Iterable[str], mode: int) -> None:
    if (exists := target.exists()) and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    _remove_abandoned_drafts(target.parent)
    draft = target.with_name(f".ledger-export-{os.getpid()}-{uuid4().hex}.part")
    try:
        write_new(draft, chunks, file_mode(private=True) if exists else mode)
        if exists:
            keep_mode(target, draft)
        rename(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    flush_folder(target.parent)


def _remove_abandoned_drafts(folder: Path) -> None:
    """Delete killed exports' drafts. Each names its process, so a running one's is left."""
    for draft in folder.glob(".ledger-export-*.part"):
        if (found := _DRAFT.fullmatch(draft.name)) and not psutil.pid_exists(int(found["pid"])):
            with suppress(OSError):
                draft.unlink()


def keep_mode(old: Path, new: Path) -> None:
    """Give the new file the old one's permissions, if there is an old one."""
    with suppress(OSError):  # a memory stick may have no permissions
        new.chmod(stat.S_IMODE(old.stat().st_mode))
