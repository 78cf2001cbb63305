"""The chronicle as Markdown, for GitHub and Obsidian."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch

from projections.exports.chronicle import blocks
from projections.exports.chronicle.document import Chronicle
from projections.exports.chronicle.markdown_text import (
    block_quote,
    in_order,
    own_direction,
    own_words,
    plain,
    within,
)
from projections.exports.users_text import markdown_lines
from projections.narration.narrative import Aside, Heading, Phrase, Quoted
from projections.narration.words import some_of
from projections.progress import Progress
from projections.view import View


def markdown_chunks(view: View, session: int | None, progress: Progress) -> Iterator[str]:
    return _chunks(Chronicle(view, session), progress)


def _chunks(chronicle: Chronicle, progress: Progress) -> Iterator[str]:
    yield f"# {own_words(chronicle.title)}\n\n{chronicle.subtitle}.\n\n"
    yield f"Viewer: {own_words(chronicle.view.viewer)}. {chronicle.audience}\n\n"
    for block in chronicle.blocks(progress, illustrated=False):
        if text := _printed(block):
            yield f"{text}\n\n"
    yield f"---\n\nFrom Campaign Ledger. Receipt: `{chronicle.span.receipt}`\n"


def _phrase(phrase: Phrase) -> str:
    return "".join(
        f"*“{own_words(part.text)}”*"
        if isinstance(part, Quoted)
        else in_order(within(part if isinstance(part, str) else part.text))
        for part in phrase
    )


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A column with nothing in it is left out."""
    filled = [cells for cells in zip(columns, *rows, strict=True) if any(cells[1:])]
    lines = [" | ".join(map(in_order, map(plain, cells))) for cells in zip(*filled, strict=True)]
    lines.insert(1, " | ".join(["---"] * len(filled)))
    return "\n".join(f"| {line} |" for line in lines) if filled else ""


def _folded(label: str, markdown: str) -> str:
    """The label is the ledger's own. The blank lines let the Markdown inside be read as such."""
    return f"<details><summary>{label}</summary>\n\n{markdown}\n\n</details>"


@singledispatch
def _printed(block: object) -> str:
    raise NotImplementedError(f"Markdown has no {type(block).__name__}")


@_printed.register
def _(block: blocks.Anchor) -> str:
    return ""  # GitHub and Obsidian have no kind of link in common; marks give entry numbers


@_printed.register
def _(block: Heading) -> str:
    text = in_order(within(block.text.removesuffix(block.title))) + own_words(block.title)
    heading = f"{'#' * block.level} {text}"
    if not block.detail:
        return heading
    return (
        f"{heading} ({block.detail})" if block.kind == "round" else f"{heading}\n\n*{block.detail}*"
    )


@_printed.register
def _(block: blocks.Paragraph) -> str:
    return " ".join(_phrase(sentence.phrase) for sentence in block.sentences)


def _as_typed(link: str) -> str | None:
    """Keep a wikilink for the reader's own vault, as a chronicle has no pages to link to."""
    parts = [part.strip() for part in re.split("[|#]", link)]
    return f"[[{link}]]" if all(part and plain(part) == part for part in parts) else None


def _quotation(label: str, text: str) -> str:
    lines = markdown_lines(text, _as_typed, own_direction)
    return block_quote([label, "", *lines] if label and lines else lines or [label])


@_printed.register
def _(block: Aside) -> str:
    is_labelled = block.needs_label or not block.text.strip()
    return _quotation(f"**{_phrase(block.label)}**" if is_labelled else "", block.text)


@_printed.register
def _(block: blocks.Mark) -> str:
    return f"**†** *{_phrase(block.phrase)}*"


@_printed.register
def _(block: blocks.Workings) -> str:
    rows = (row for each in block.results for row in each.rows)
    return _folded(block.label, _table(block.results[0].columns, rows))


def _seat_row(seat: blocks.Seat, labels: Iterable[str], hand_word: str) -> tuple[str, ...]:
    pools = seat.pools or ()
    standing = f" ({', '.join(seat.standing)})" if seat.standing else ""
    damage = ", ".join(f"{each.stat} {each.pool.damage}" for each in pools if each.pool.damage)
    each = " each" if len(seat.names) > 1 else ""
    facts = {fact.label: "; ".join(fact.texts) for fact in seat.facts}
    return (
        some_of(seat.names) + standing,
        ", ".join(f"{each.stat} {each.pool.available}/{each.pool.maximum}" for each in pools)
        or ("not shown" if seat.pools is None else ""),
        f"{seat.damage_taken}{each} in this {hand_word}" if seat.damage_taken else damage,
        *(facts.get(label, "") for label in labels),
        "; ".join(seat.conditions),
        "; ".join(seat.active),
        "; ".join(seat.plays),
        "; ".join(seat.sheet),
        "; ".join(seat.counters),
    )


def _seats(seats: tuple[blocks.Seat, ...], hand_word: str = "") -> str:
    labels = dict.fromkeys(fact.label for seat in seats for fact in seat.facts)
    columns = (
        "Actor",
        "Available",
        "Damage",
        *labels,
        "Conditions",
        "Active Cards",
        "Played",
        "Sheet",
        "Counters",
    )
    return _table(columns, (_seat_row(seat, labels, hand_word) for seat in seats))


@_printed.register
def _(block: blocks.Board) -> str:
    return _folded(block.label, _seats(block.seats, block.hand_word)) if block.seats else ""


def _portraits(seat: blocks.Seat) -> Iterator[str]:
    for each in seat.descriptions:
        name = in_order(plain(some_of(seat.names)))
        yield _quotation(f"**{name}**{', in secret' if each.secret else ''}", each.text)


@_printed.register
def _(block: blocks.Cast) -> str:
    parts = [portrait for seat in block.seats for portrait in _portraits(seat)]
    shown = (s for s in block.seats if s.pools is not None or s.conditions or s.facts)
    parts.append(_seats(tuple(shown)))
    if block.others:
        parts.append(f"Run by the GM: {in_order(plain(', '.join(block.others)))}.")
    if block.clocks:
        parts.append(f"Clocks: {in_order(plain('; '.join(block.clocks)))}.")
    return "\n\n".join(filter(None, parts)) or "Nobody has appeared yet."
