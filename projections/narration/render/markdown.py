"""Blocks as Markdown: a file that stands alone, for GitHub or Obsidian, or a page of a vault."""

import re
from collections.abc import Iterable, Iterator, Sequence

from projections.narration import document
from projections.narration.document import ActorBox, Block, Document, secrecy_notice
from projections.narration.lines import some_of
from projections.narration.narrative import Aside, Heading, Link, Phrase, Quoted
from projections.narration.render.markdown_text import (
    block_quote,
    ledger_words,
    own_direction,
    own_words,
    plain,
)
from projections.narration.render.users_text import Linker, joined, markdown_line, markdown_lines


def markdown_file(whole: Document) -> Iterator[str]:
    """Yield a document as one file, in chunks."""
    yield f"# {own_words(whole.title)}\n\n{whole.subtitle}.\n\n"
    yield f"Viewer: {own_words(whole.viewer)}. {secrecy_notice(whole.viewer)}\n\n"
    yield from (f"{text}\n\n" for text in map(Markdown().block, whole.blocks) if text)
    yield f"---\n\nFrom Campaign Ledger. Receipt: `{whole.receipt}`\n"


def wikilink(link: Link) -> str:
    """Write a link to a page of a vault."""
    return f"[[{link.anchor}|{link.text}]]" if link.text else f"[[{link.anchor}]]"


class Markdown:
    """Writes blocks. A page of a vault gives `pages`, which resolves the links in users' text.

    A vault also has links of its own, callouts, and emphasis in titles and reasons. A file that
    stands alone has no links, as GitHub and Obsidian have no kind in common.
    """

    def __init__(self, pages: Linker | None = None) -> None:
        self._pages = pages

    def block(self, block: Block) -> str:
        """Return one block's Markdown, which is empty if it has nothing to show."""
        match block:
            case document.Paragraph(tone="mark"):
                return f"**†** *{self.phrase(block.phrase)}*"
            case document.Paragraph():
                return self.phrase(block.phrase)
            case document.Title():
                return f"{'#' * block.level} {self.phrase(block.phrase)}"
            case Heading():
                return self._heading(block)
            case document.Bullets():
                return "\n".join(f"- {self.phrase(item)}" for item in block.items)
            case Aside():
                return self._aside(block)
            case document.Workings():
                rows = (row for each in block.results for row in each.rows)
                return _folded(block.label, _table(block.results[0].columns, rows))
            case document.Board():
                return _folded(block.label, _actor_table(block.actors, block.hand_word))
            case document.CastList():
                return self._cast(block)
            case document.SheetCard():
                return self._sheet(block)
            case document.Anchor() | document.Charts():
                return ""

    def phrase(self, phrase: Phrase) -> str:
        """Return words as part of a line."""
        return joined(map(self._piece, phrase))

    def _piece(self, piece: str | Quoted | Link) -> str:
        if isinstance(piece, Quoted):
            quotation = f"“{self._users_line(piece.text)}”"
            return quotation if self._pages else f"*{quotation}*"
        if isinstance(piece, Link):
            return wikilink(piece) if self._pages else ledger_words(piece.text)
        return ledger_words(piece)

    def _users_line(self, text: str) -> str:
        return own_direction(markdown_line(text, self._pages)) if self._pages else own_words(text)

    def _heading(self, heading: Heading) -> str:
        text = ledger_words(heading.text.removesuffix(heading.title))
        line = f"{'#' * heading.level} {text}{self._users_line(heading.title)}"
        if not heading.detail:
            return line
        is_round = heading.kind == "round"
        return f"{line} ({heading.detail})" if is_round else f"{line}\n\n*{heading.detail}*"

    def _aside(self, aside: Aside) -> str:
        if not aside.needs_label and aside.text.strip():
            return self._quotation("", aside.text)
        label = self.phrase(aside.label)
        callout = "warning" if aside.kind == "secret" else "quote"
        return self._quotation(
            f"[!{callout}] {label}" if self._pages else f"**{label}**", aside.text
        )

    def _quotation(self, label: str, text: str) -> str:
        lines = markdown_lines(text, self._pages or _link_as_typed, own_direction)
        return block_quote([label, "", *lines] if label and lines else lines or [label])

    def _cast(self, cast: document.CastList) -> str:
        parts = []
        for box in cast.actors:
            name = f"**{ledger_words(some_of(box.names))}**"
            for each in box.descriptions:
                parts.append(
                    self._quotation(f"{name}, in secret" if each.secret else name, each.text)
                )
        listed = (box for box in cast.actors if box.has_a_sheet)
        parts.append(_actor_table(tuple(listed)))
        if cast.others:
            parts.append(f"Run by the GM: {ledger_words(', '.join(cast.others))}.")
        if cast.clocks:
            parts.append(f"Clocks: {ledger_words('; '.join(cast.clocks))}.")
        return "\n\n".join(filter(None, parts)) or "Nobody has appeared yet."

    def _sheet(self, sheet: document.SheetCard) -> str:
        """Write a sheet without its name and descriptions, with which its page begins."""
        pools = sheet.pools.values()
        rows = [("Available", *(f"{pool.available}/{pool.maximum}" for pool in pools))]
        if any(pool.damage for pool in pools):
            rows.append(("Damage", *(str(pool.damage) for pool in pools)))
        facts = "\n".join(
            f"- **{plain(label)}:** {self.phrase(text)}" if label else f"- {self.phrase(text)}"
            for label, text in sheet.facts
        )
        table = _table(("", *sheet.pools), rows) if pools else ""
        return "\n\n".join(filter(None, (ledger_words(sheet.role), table, facts)))


def _link_as_typed(link: str) -> str | None:
    """Keep a wikilink for the reader's own vault, as a lone file has no pages to link to."""
    parts = [part.strip() for part in re.split("[|#]", link)]
    return f"[[{link}]]" if all(part and plain(part) == part for part in parts) else None


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Write a table, without the columns that have nothing in them."""
    filled = [cells for cells in zip(columns, *rows, strict=True) if any(cells[1:])]
    lines = [" | ".join(map(ledger_words, cells)) for cells in zip(*filled, strict=True)]
    lines.insert(1, " | ".join(["---"] * len(filled)))
    return "\n".join(f"| {line} |" for line in lines) if filled else ""


def _folded(label: str, markdown: str) -> str:
    """Fold Markdown under a label of the ledger's. The blank lines keep it Markdown."""
    return f"<details><summary>{label}</summary>\n\n{markdown}\n\n</details>" if markdown else ""


def _actor_table(boxes: Sequence[ActorBox], hand_word: str = "") -> str:
    labels = dict.fromkeys(fact.label for box in boxes for fact in box.facts)
    rows = (_actor_row(box, labels, hand_word) for box in boxes)
    return _table(("Actor", "Available", "Damage", *labels), rows)


def _actor_row(box: ActorBox, labels: Iterable[str], hand_word: str) -> tuple[str, ...]:
    pools = box.pools or ()
    standing = f" ({', '.join(box.standing)})" if box.standing else ""
    damage = ", ".join(f"{each.stat} {each.pool.damage}" for each in pools if each.pool.damage)
    each = " each" if len(box.names) > 1 else ""
    facts = {fact.label: "; ".join(fact.texts) for fact in box.facts}
    return (
        some_of(box.names) + standing,
        ", ".join(f"{each.stat} {each.pool.available}/{each.pool.maximum}" for each in pools)
        or ("not shown" if box.pools is None else ""),
        f"{box.damage_taken}{each} in this {hand_word}" if box.damage_taken else damage,
        *(facts.get(label, "") for label in labels),
    )
