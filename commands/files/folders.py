"""Writing an export of many files, into a new folder or among a user's own files.

Every file is first written to a draft. A new folder then appears with one rename. In an old one
each file is renamed into place, and the next export finishes one that was interrupted.
"""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from commands.files.manifest import (
    MANIFEST,
    Contents,
    Manifest,
    check_neighbours,
    check_same_export,
    digest_of,
    read_manifest,
    stays_inside,
)
from commands.files.output import file_mode, keep_mode
from ledger.core.secrets import PUBLIC
from ledger.disk import flush_folder, refusing_write_errors, rename, write_new
from ledger.errors import RefusedError
from ledger.home import private_folder_mode
from projections.exports.file_names import File, folded


@dataclass
class Changes:
    """What an export does to each page, by its path within the folder."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)  # ours, untouched, and no longer exported
    kept: list[str] = field(default_factory=list)  # the user wrote or edited them


def write_folder(path: str, files: Iterable[File], contents: Contents) -> Changes:
    """Write or update an export's folder, leaving the user's own files and edits alone."""
    with refusing_write_errors(path):
        folder = Path(os.path.realpath(path))
        if folder.exists() and not folder.is_dir():
            raise OSError(errno.ENOTDIR, "it is a file; name a folder")
        check_neighbours(folder, contents.viewer)
        with _staging_dir(path, folder) as staging:
            if old := read_manifest(folder):
                check_same_export(path, old.contents, contents)
            draft = staging / "new"
            new = _draft(draft, files, contents)
            if not folder.exists():
                rename(draft, folder)
                flush_folder(folder.parent)
                return Changes(added=list(new.files))
            changes = _compare(folder, old or Manifest(contents), new)
            _check_changes(path, old, new, changes)
            _update(folder, draft, old or Manifest(contents), new, changes)
            return changes


@contextmanager
def _staging_dir(path: str, folder: Path) -> Iterator[Path]:
    """Lock and yield an empty folder on the same disk, clearing what a killed export left."""
    name = f".ledger-{sha256(os.fsencode(folder.name)).hexdigest()[:16]}.part"
    staging = (folder if folder.exists() else folder.parent) / name
    staging.mkdir(mode=private_folder_mode(), exist_ok=True)
    if staging.is_symlink():
        raise OSError(errno.ELOOP, f"{name} is a link")
    lock = FileLock(staging / "lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise RefusedError(f"Another export is writing {path}. Wait for it to end.") from None
    try:
        shutil.rmtree(staging / "work", ignore_errors=True)
        (staging / "work").mkdir()
        yield staging / "work"
    finally:
        shutil.rmtree(staging / "work", ignore_errors=True)
        lock.release()
        with suppress(OSError):
            (staging / "lock").unlink(missing_ok=True)
            staging.rmdir()


def _draft(draft: Path, files: Iterable[File], contents: Contents) -> Manifest:
    """Write every file into the draft folder, and return its manifest."""
    private = contents.viewer != PUBLIC
    folder_mode, digests = private_folder_mode() if private else 0o777, {}
    draft.mkdir(folder_mode)
    for path, chunks in files:
        if not stays_inside(path):
            raise ValueError(f"{path!r} is not a path within a folder")
        (draft / path).parent.mkdir(folder_mode, exist_ok=True)
        write_new(draft / path, chunks, file_mode(private=private))
        digests[path] = [digest_of(draft / path) or ""]
    manifest = Manifest(contents, digests)
    write_new(draft / MANIFEST, [manifest.text()], file_mode(private=private))
    for each in {(draft / path).parent for path in (*digests, MANIFEST)}:
        flush_folder(each)
    return manifest


def _compare(folder: Path, old: Manifest, new: Manifest) -> Changes:
    """Sort the pages by what has to happen to them. A digest tells ours from the user's."""
    for inner in {(folder / path).parent for path in (*old.files, *new.files)} - {folder}:
        if inner.resolve() != inner or (inner.exists() and not inner.is_dir()):
            raise OSError(errno.ENOTDIR, f"{inner.name} in it is a file or a link, not a folder")
    changes = Changes()
    for path in sorted(old.files.keys() - new.files.keys()):
        if digest_of(folder / path) in old.files[path]:
            changes.removed.append(path)
    # Where letter case is ignored, a page that is renamed only in case finds its old self.
    leaving = {folded(path): folder / path for path in changes.removed}
    for path, digests in new.files.items():
        file, former = folder / path, leaving.get(folded(path))
        if not os.path.lexists(file) or (former and file.exists() and file.samefile(former)):
            changes.added.append(path)
        elif (found := digest_of(file)) in digests:
            changes.unchanged.append(path)
        elif found in old.files.get(path, ()):
            changes.updated.append(path)
        else:
            changes.kept.append(path)
    return changes


def _check_changes(path: str, old: Manifest | None, new: Manifest, changes: Changes) -> None:
    if old is None and changes.kept:
        # It may be another viewer's export, copied without its manifest.
        raise RefusedError(
            f"{path} already has {changes.kept[0]}, which no export is known to have written. "
            "Move that away, or choose another folder."
        )
    if old and changes.removed and new.contents.session not in (None, old.contents.session):
        raise RefusedError(
            f"{path} holds pages that session {new.contents.session} alone would remove. "
            "Leave out --session to update it, or choose another folder."
        )


def _update(folder: Path, draft: Path, old: Manifest, new: Manifest, changes: Changes) -> None:
    """Move the draft's pages into the folder.

    Meanwhile the manifest lists both versions of each, so a later export knows either for ours.
    """
    theirs = {*changes.kept, *(set(changes.unchanged) - old.files.keys())}
    # An edited page keeps its old digest, so it is ours again if the edit is taken back.
    after = old.files | {path: new.files[path] for path in new.files.keys() - theirs}
    during = {path: sorted({*after[path], *old.files.get(path, ())}) for path in after}
    _put_manifest(folder, draft, Manifest(new.contents, during))
    for path in (*changes.removed, *changes.added, *changes.updated):
        file = folder / path
        if os.path.lexists(file) and digest_of(file) not in during[path]:
            raise OSError(errno.EBUSY, f"{path} was edited just now; try again")
        if path in new.files:
            _put(draft / path, file)
        else:
            file.unlink(missing_ok=True)
            del after[path]
    for inner in {(folder / path).parent for path in during}:
        flush_folder(inner)
    _put_manifest(folder, draft, Manifest(new.contents, after))


def _put_manifest(folder: Path, draft: Path, manifest: Manifest) -> None:
    (draft / MANIFEST).unlink(missing_ok=True)
    mode = file_mode(private=manifest.contents.viewer != PUBLIC)
    write_new(draft / MANIFEST, [manifest.text()], mode)
    _put(draft / MANIFEST, folder / MANIFEST)
    flush_folder(folder)


def _put(draft: Path, target: Path) -> None:
    """Rename a draft into place. A file that it replaces keeps its permissions."""
    target.parent.mkdir(draft.parent.stat().st_mode, exist_ok=True)
    keep_mode(target, draft)
    rename(draft, target)
