"""The pieces of a page in Obsidian's Markdown."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import partial

from ledger.text import escape_controls
from projections.exports.chronicle.markdown_text import block_quote, plain, within
from projections.exports.users_text import joined, markdown_line, markdown_lines
from projections.exports.vault.links import Links, VaultPage
from projections.narration.narrative import Phrase, Quoted

Property = str | int | bool | date | VaultPage | None
_NOT_YAML = re.compile("[<\ufeff\ufffe\uffff]")  # and `<`, so that nothing looks like a tag


def _yaml(value: Property, page: VaultPage) -> str:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, VaultPage):
        value = value.link(page)
    elif isinstance(value, str):  # a property cannot escape a link, so it is broken up
        value = re.sub(r"\[(?=\[)|\](?=\()", r"\g<0> ", escape_controls(" ".join(value.split())))
    quoted = json.dumps(value, ensure_ascii=False)  # JSON is YAML too
    return _NOT_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def front_matter(page: VaultPage, /, **properties: Property | tuple[Property, ...]) -> str:
    """What is empty is left out."""
    lines = []
    for name, value in properties.items():
        if isinstance(value, tuple) and not isinstance(value, VaultPage):
            lines += [f"{name}:", *(f"  - {_yaml(each, page)}" for each in value)] if value else []
        elif value is not None:
            lines.append(f"{name}: {_yaml(value, page)}")
    return "\n".join(["---", *lines, "---"])


def chunks_of(blocks: Iterable[str]) -> Iterator[str]:
    for place, block in enumerate(filter(None, blocks)):
        # The Templater plugin runs `<%` even behind a backslash.
        yield ("\n" if place else "") + block.replace("\\<%", "&lt;%") + "\n"


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def section(title: str, *blocks: str) -> list[str]:
    return [f"## {title}", *blocks] if any(blocks) else []


class Prose:
    """Writes the text of one page, which does not link to itself."""

    def __init__(self, links: Links, page: VaultPage, entry: int) -> None:
        """Users' links mean what their names did at that entry."""
        self._links, self._page = links, page
        self._resolve = partial(links.resolve, source=page, entry=entry)

    def link(self, page: VaultPage, label: str = "") -> str:
        return page.link(self._page, label)

    def phrase(self, phrase: Phrase) -> str:
        """The ledger's words, in which the first mention of each page links to it."""
        linked, pieces = {self._page}, []
        for part in phrase:
            if isinstance(part, Quoted):
                pieces.append(f"“{self.title(part.text)}”")
                continue
            for text, page in self._links.split(part if isinstance(part, str) else part.text):
                pieces.append(
                    self.link(page, text) if page and page not in linked else within(text)
                )
                linked |= {page} if page else set()
        return joined(pieces)

    def title(self, text: str) -> str:
        return markdown_line(text, self._resolve)

    def quotation(self, text: str, label: str = "", *, private: bool = False) -> str:
        """With a label, it is a callout."""
        lines = markdown_lines(text, self._resolve)
        if label:
            lines = [f"[!{'warning' if private else 'quote'}] {plain(label)}", "", *lines]
        return block_quote(lines)
