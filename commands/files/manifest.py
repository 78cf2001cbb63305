"""A folder export's list of what it wrote, by which the next one tells its files from a user's."""

from hashlib import file_digest
from pathlib import Path, PureWindowsPath

import msgspec

from ledger.core.secrets import ALL, GM, PUBLIC
from ledger.core.values import Value
from ledger.errors import RefusedError

MANIFEST = ".ledger-export.json"


class Contents(Value):
    """What a folder is an export of."""

    campaign: str  # its id
    format: str
    viewer: str
    session: int | None = None


class Manifest(Value):
    contents: Contents
    # A path has two digests while it is being replaced, so either version is known for ours.
    files: dict[str, list[str]] = {}

    def text(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self, order="deterministic")).decode() + "\n"


def digest_of(file: Path) -> str | None:
    """Return a file's SHA-256, or None if it is not an ordinary file."""
    if file.is_symlink() or not file.is_file():
        return None
    with file.open("rb") as stream:
        return file_digest(stream, "sha256").hexdigest()


def stays_inside(path: str) -> bool:
    parts = PureWindowsPath(path)  # it knows both kinds of slash, and drives
    return bool(parts.parts) and not parts.anchor and ".." not in parts.parts and "\0" not in path


def read_manifest(folder: Path) -> Manifest | None:
    file = folder / MANIFEST
    if not file.exists():
        return None
    try:
        manifest = msgspec.json.decode(file.read_bytes(), type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError):
        manifest = None
    if manifest is None or not all(map(stays_inside, manifest.files)):
        raise RefusedError(
            f"{file} is damaged, so the export's files cannot be told from yours. "
            "Export to a new folder."
        )
    return manifest


def check_same_export(folder: str, held: Contents, new: Contents) -> None:
    if held.campaign != new.campaign:
        raise RefusedError(f"{folder} holds another campaign's export. Choose another folder.")
    if held.format != new.format:
        raise RefusedError(f"{folder} holds an export as {held.format}. Choose another folder.")
    if held.viewer != new.viewer:
        raise RefusedError(
            f"{folder} holds what {held.viewer} sees, and this export is for {new.viewer}. So that "
            f"no secrets get mixed in, choose another folder, or update it with --as {held.viewer}."
        )


def check_neighbours(folder: Path, viewer: str) -> None:
    """Refuse to nest two exports so that sharing the outer would give the inner's secrets away."""
    for outer in folder.parents:
        if (held := _viewer_of(outer)) and not _may_hold(held, viewer):
            raise RefusedError(
                f"{outer} is an export for {held}, so what {viewer} sees must not go inside it. "
                "Choose another folder."
            )
    # No deeper, as the folder may be someone's whole home.
    for inner in (*folder.glob(f"*/{MANIFEST}"), *folder.glob(f"*/*/{MANIFEST}")):
        if (held := _viewer_of(inner.parent)) and not _may_hold(viewer, held):
            raise RefusedError(
                f"{inner.parent} holds what {held} sees, so an export for {viewer} must not go "
                "around it. Choose another folder."
            )


def _may_hold(outer: str, inner: str) -> bool:
    return outer in (GM, ALL) or inner in (PUBLIC, outer)


def _viewer_of(folder: Path) -> str | None:
    try:
        manifest = read_manifest(folder)
    except (OSError, RefusedError):
        return None
    return manifest.contents.viewer if manifest else None
