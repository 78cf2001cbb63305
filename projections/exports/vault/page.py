"""Writing one page of a vault: its properties, and its blocks with their links."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import partial

from msgspec.structs import replace

from ledger.text import escape_controls
from projections.exports.file_names import File
from projections.exports.vault.links import Links, VaultPage
from projections.narration.document import Block, Bullets, Paragraph, SheetCard, Title
from projections.narration.narrative import Link, Phrase, Quoted, run_together
from projections.narration.render.markdown import Markdown, wikilink

Property = str | int | bool | date | VaultPage | None
_NOT_YAML = re.compile("[<\ufeff\ufffe\uffff]")  # and `<`, so that nothing looks like a tag


def _yaml(value: Property, page: VaultPage) -> str:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, VaultPage):
        value = wikilink(value.link(page))
    elif isinstance(value, str):  # a property cannot escape a link, so it is broken up
        value = re.sub(r"\[(?=\[)|\](?=\()", r"\g<0> ", escape_controls(" ".join(value.split())))
    quoted = json.dumps(value, ensure_ascii=False)  # JSON is YAML too
    return _NOT_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


class PageWriter:
    """Collects the text of one page."""

    def __init__(self, links: Links, page: VaultPage, entry: int) -> None:
        self._links, self._page, self._entry = links, page, entry
        self._parts: list[str] = []

    def add_properties(self, **properties: Property | tuple[Property, ...]) -> None:
        """Add the front matter, without the properties that are empty."""
        lines = []
        for name, value in properties.items():
            if isinstance(value, tuple) and not isinstance(value, VaultPage):
                items = [f"  - {_yaml(each, self._page)}" for each in value]
                lines += [f"{name}:", *items] if items else []
            elif value is not None:
                lines.append(f"{name}: {_yaml(value, self._page)}")
        self._parts.append("\n".join(["---", *lines, "---"]))

    def add(self, *blocks: Block, entry: int | None = None) -> None:
        """Add blocks. Users' links mean what their names did at the entry, or at the page's."""
        resolve = partial(self._links.resolve, source=self._page, entry=entry or self._entry)
        self._parts += map(Markdown(resolve).block, blocks)

    def add_section(self, title: str, blocks: Sequence[Block]) -> None:
        """Add blocks under a heading, if there are any."""
        if blocks:
            self.add(Title((title,)), *blocks)

    def add_footer(self, block: Block) -> None:
        """Add a block under a rule."""
        self._parts.append("---")
        self.add(block)

    def file(self) -> File:
        """Return the finished page."""
        text = "\n\n".join(filter(None, self._parts))
        # The Templater plugin runs `<%` even behind a backslash.
        return self._page.path, [text.replace("\\<%", "&lt;%") + "\n"]

    def link(self, page: VaultPage, label: str = "") -> Link:
        """Return a link from this page to another."""
        return page.link(self._page, label)

    def links_to(self, pages: Iterable[VaultPage], separator: str) -> Paragraph:
        """Return a row of links."""
        return Paragraph(run_together(((self.link(page),) for page in pages), separator))

    def linked(self, phrase: Phrase) -> Phrase:
        """Return the ledger's words, with the first mention of each other page as a link."""
        seen = {self._page}
        pieces: list[str | Quoted | Link] = []
        for part in phrase:
            if not isinstance(part, str):
                pieces.append(part)
                continue
            for text, page in self._links.split(part):
                if page and page not in seen:
                    pieces.append(self.link(page, text))
                    seen.add(page)
                else:
                    pieces.append(text)
        return tuple(pieces)

    def with_links(self, block: Block) -> Block:
        """Return the block, with each of its phrases `linked`."""
        match block:
            case Paragraph():
                return replace(block, phrase=self.linked(block.phrase))
            case Bullets():
                return Bullets(tuple(map(self.linked, block.items)))
            case SheetCard():
                facts = tuple((label, self.linked(text)) for label, text in block.facts)
                return replace(block, facts=facts)
        return block
