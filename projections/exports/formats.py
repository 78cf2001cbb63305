"""The formats of `export`."""

from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

from ledger.core.secrets import ALL, PUBLIC
from ledger.errors import MalformedError
from ledger.text import excerpt, join_words
from projections.exports.chronicle.teller import html_chunks, markdown_chunks
from projections.exports.file_names import File
from projections.exports.handouts import handout_files
from projections.exports.notation import notation_chunks
from projections.exports.spreadsheet import csv_chunks
from projections.exports.vault.pages import vault_files
from projections.progress import Progress
from projections.view import View


class Format(NamedTuple):
    name: str
    extensions: tuple[str, ...]  # none for a folder
    viewer: str  # unless another is asked for
    writer: Callable[..., Iterator[Any]]  # with the arguments of `chunks`, or of `files`

    @property
    def is_folder(self) -> bool:
        return not self.extensions

    def chunks(self, view: View, session: int | None, progress: Progress) -> Iterator[str]:
        """Yield the text of a format that is one file."""
        yield from self.writer(view, session, progress)

    def files(self, view: View, session: int | None, progress: Progress) -> Iterator[File]:
        """Yield the files of a format that is a folder."""
        yield from self.writer(view.as_viewer, view.viewer, session, progress)


FORMATS = (
    Format("archive", (".jsonl", ".ndjson", ".archive"), ALL, View.archive),
    Format("ledger", (".ledger",), ALL, notation_chunks),
    Format("markdown", (".md", ".markdown"), PUBLIC, markdown_chunks),
    Format("html", (".html", ".htm"), PUBLIC, html_chunks),
    Format("csv", (".csv",), PUBLIC, csv_chunks),
    Format("vault", (), PUBLIC, vault_files),
    Format("handouts", (), ALL, handout_files),
)
NAMES = [each.name for each in FORMATS]


def format_for(name: str | None, path: str | None) -> Format:
    """Return the format that is named, or else that of the extension, or else the archive."""
    if name is not None:
        for each in FORMATS:
            if name.lower() == each.name or f".{name.lower()}" in each.extensions:
                return each
        raise MalformedError(f"{excerpt(name)} is not a format. Choose {join_words(NAMES, 'or')}.")
    if path is None:
        return FORMATS[0]
    for each in FORMATS:
        if PurePath(path).suffix.lower() in each.extensions:
            return each
    # No guess is safe: an archive holds every secret.
    usual = join_words((each.extensions[0] for each in FORMATS if not each.is_folder), "or")
    raise MalformedError(
        f"The name {excerpt(PurePath(path).name)} does not tell the format. End it in {usual}, "
        "or add --format."
    )
