"""The chronicle as one web page that needs no other file and no network."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from importlib.resources import files
from itertools import chain

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from ledger.text import escape_controls
from projections.exports.chronicle.blocks import Block
from projections.exports.chronicle.document import Chronicle
from projections.exports.chronicle.html import figures
from projections.exports.users_text import html_block, html_line
from projections.narration.direction import isolate, isolate_within
from projections.narration.narrative import Heading
from projections.narration.words import some_of
from projections.progress import Progress
from projections.view import View

_STYLES = ("page.css", "mechanics.css", "print.css")
_SCRIPT = "chronicle.js"
_CHUNK = 200  # pieces of template output


def html_chunks(view: View, session: int | None, progress: Progress) -> Iterator[str]:
    return page_chunks(Chronicle(view, session), progress)


def page_chunks(
    chronicle: Chronicle,
    progress: Progress,
    *,
    front: Sequence[Block | Markup] = (),
    more_style: str = "",
) -> Iterator[str]:
    """`front` stands before the story: blocks, or HTML that has been escaped already.

    Those of its headings that have an anchor join the contents.
    """
    style, script = _asset(*_STYLES) + more_style, _asset(_SCRIPT)
    headings = [each for each in front if isinstance(each, Heading) and each.anchor]
    page = environment().get_template("page.html")
    stream = page.stream(
        chronicle=chronicle,
        contents=chain(headings, chronicle.contents()),
        blocks=chain(front, chronicle.blocks(progress, illustrated=True)),
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; style-src {_source(style)}; script-src {_source(script)}; "
        "base-uri 'none'; form-action 'none'",
    )
    stream.enable_buffering(_CHUNK)
    return stream


def inline_sources() -> tuple[str, str]:
    """Return what a Content-Security-Policy must allow: a chronicle's style, and its script."""
    return _source(_asset(*_STYLES)), _source(_asset(_SCRIPT))


def _asset(*names: str) -> str:
    return "".join((files(__name__) / "assets" / name).read_text("utf-8") for name in names)


def _source(inline: str) -> str:
    """Only these very bytes may run, so no user's text could even if it got past escaping."""
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"


def _one_line(text: str) -> str:
    return text if text.isprintable() else escape_controls(" ".join(text.split()))


def _printable(value: object) -> object:
    return isolate_within(_one_line(value)) if type(value) is str else value


def _as_typed(text: str) -> Markup:
    """For an element that takes its direction from the text."""
    return escape(_one_line(text))


def _own_words(text: str) -> Markup:
    """A user's whole text, in a line of the ledger's."""
    return escape(isolate(_one_line(text)))


@cache
def environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["figures"] = figures
    environment.filters["some_of"] = some_of
    environment.filters["as_typed"] = _as_typed
    environment.filters["users_block"] = html_block
    environment.filters["users_line"] = html_line
    environment.filters["own_words"] = _own_words
    environment.filters["kind"] = lambda block: type(block).__name__
    # Most pools are the same from one Round to the next, and they are most of a long page.
    pool = getattr(environment.get_template("pool.html").module, "pool")  # noqa: B009
    environment.globals["pool"] = lru_cache(maxsize=4096)(pool)
    return environment
