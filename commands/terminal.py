"""Writing to a terminal or a pipe. Users' text is escaped here, and only here."""

import json
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

import msgspec
import typer
from rich.cells import cell_len

from ledger.text import TAB, escape_controls, lines_of
from projections.narration.direction import closed_rows, isolate_within, without_isolates
from projections.narration.lines import Line, Page, Style

WIDTH = 80
_ASIDE_WIDTH = 18
_STYLES: dict[Style, dict[str, Any]] = {
    "heading": {"bold": True},
    "quiet": {"dim": True},
    "good": {"fg": "green"},
    "bad": {"fg": "red"},
    "notice": {"fg": "yellow"},
}
_BARS = re.compile("\u2588+|\u2592+|\u00b7+|x+(?= |$)")
_BAR_COLOURS = {"\u2588": "green", "\u2592": "yellow", "\u00b7": "blue", "x": "red"}
_ASCII = str.maketrans({"\u2588": "#", "\u2592": "=", "\u00b7": ".", "\u2192": ">"})
_SUM = re.compile(r"\([-0-9 ]+= -?[0-9]+\)")
_NO_BREAK = "\ue000"  # stands for a space at which no row may break
_MARGIN = "  | "  # so that no line of a user's can pass for one of the ledger's
_PROGRESS_AFTER_SECONDS = 1.0


def _is_unicode(stream: TextIO) -> bool:
    return (stream.encoding or "utf").lower().startswith("utf")


def _in_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _cells(text: str) -> int:
    if text.isascii() or max(text.translate(_ASCII)) < "\u0300":  # our own signs are one cell wide
        return len(text)
    return cell_len(without_isolates(text))


def _wrapped(text: str, width: int) -> list[str]:
    if _cells(text) <= width:
        return [text]
    from rich.console import Console  # slow to import, and most lines fit
    from rich.text import Text

    # The rest hangs in, so that no wrapped text can pass for a line of the ledger's own.
    whole_sums = Text(_SUM.sub(lambda found: found[0].replace(" ", _NO_BREAK), text))
    rows = whole_sums.wrap(Console(width=width), width - 2, overflow="fold")
    return [
        ("  " if place else "") + row.plain.replace(_NO_BREAK, " ").rstrip()
        for place, row in enumerate(rows)
    ]


def _rows(texts: list[str], width: int) -> Iterator[str]:
    """Wrap each line of a text. The later ones keep their indents, behind a margin."""
    first, *later = (text.expandtabs(TAB) for text in texts)
    yield from _wrapped(first, width)
    for text in later:
        words = text.lstrip(" ")
        margin = (_MARGIN + text.removesuffix(words))[: width // 2]
        yield from (margin + row for row in _wrapped(words, width - len(margin)))


def _coloured(text: str, style: Style) -> str:
    if style == "pools":
        return _BARS.sub(lambda bar: typer.style(bar[0], fg=_BAR_COLOURS[bar[0][0]]), text)
    return typer.style(text, **_STYLES[style]) if style in _STYLES and text else text


def render(
    line: Line, width: int = WIDTH, *, colour: bool = False, isolates: bool = False
) -> Iterator[str]:
    """Yield a line's escaped, wrapped rows. `isolates` keep right-to-left text in order."""
    lead, aside, texts = (
        escape_controls(line.lead),
        escape_controls(line.aside),
        lines_of(line.text),
    )
    if isolates:
        lead, aside, *texts = map(isolate_within, (lead, aside, *texts))
    indent = _cells(lead)
    room = max(12, width - indent - (_ASIDE_WIDTH if aside else 0))
    for row in closed_rows(_rows(texts, room)):
        gap = " " * (room - _cells(row) + 1) if aside else ""
        if colour:
            lead, row, aside = (
                _coloured(lead, "quiet"),
                _coloured(row, line.style),
                _coloured(aside, "quiet"),
            )
        yield f"{lead}{row}{gap}{aside}".rstrip()
        lead, aside = " " * indent, ""


def show(lines: Iterable[Line], stream: TextIO | None = None) -> None:
    """Print lines, fitted to the stream's width, colours and encoding."""
    stream = stream or sys.stdout
    width = min(WIDTH, max(40, shutil.get_terminal_size().columns)) if stream.isatty() else WIDTH
    colour, unicode = _in_colour(stream), _is_unicode(stream)
    isolates = unicode and stream.isatty()
    for line in lines:
        for row in render(line, width, colour=colour, isolates=isolates):
            if colour:
                typer.echo(row if unicode else row.translate(_ASCII), stream)
            else:
                stream.write(f"{row if unicode else row.translate(_ASCII)}\n")


def _json(data: object) -> str:
    text = msgspec.json.format(msgspec.json.encode(data)).decode()
    if not _is_unicode(sys.stdout):
        return json.dumps(json.loads(text), indent=2)
    # JSON leaves some controls unescaped, and a terminal would obey them.
    return escape_controls(text, but="\n")


def show_json(data: object) -> None:
    print(_json(data))


def show_json_list(items: Iterable[object]) -> None:
    """Print a JSON list one item at a time, so that a list of any length fits in memory."""
    opening = "["
    for item in items:
        sys.stdout.write(f"{opening}\n{_json(item)}")
        opening = ","
    print("[]" if opening == "[" else "\n]")


def show_page(page: Page, *, as_json: bool) -> None:
    if as_json:
        show_json(page.data)
    else:
        show(page.lines)


def complain(message: str) -> None:
    """Print an error on standard error: wrapped on a terminal, and on one line for a script."""
    if sys.stderr.isatty():
        show([Line(message, "bad")], sys.stderr)
    else:
        print(escape_controls(message), file=sys.stderr)


def remark(message: str) -> None:
    """Print a quiet message on standard error."""
    show([Line(message, "quiet")], sys.stderr)


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a callback that shows slow work's progress: as a bar, or in a pipe by tenths."""
    due = time.monotonic() + _PROGRESS_AFTER_SECONDS
    draw: Callable[[int, int], None] | None = None
    with ExitStack() as stack:

        def report(done: int, total: int) -> None:
            nonlocal due, draw
            if (now := time.monotonic()) >= due:
                due = now + 0.1
                draw = draw or (_bar(doing, stack) if sys.stderr.isatty() else _tenths(doing))
                draw(done, max(total, 1))

        yield report


def _bar(doing: str, stack: ExitStack) -> Callable[[int, int], None]:
    from rich.console import Console  # only slow work pays for these
    from rich.progress import Progress

    bar = Progress(
        console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    )
    task = stack.enter_context(bar).add_task(doing)
    return lambda done, total: bar.update(task, completed=done, total=total, refresh=True)


def _tenths(doing: str) -> Callable[[int, int], None]:
    told: set[int] = set()

    def tell(done: int, total: int) -> None:
        if (tenth := done * 10 // total) not in told:
            told.add(tenth)
            print(f"{doing}: {done * 100 // total}%", file=sys.stderr)

    return tell
