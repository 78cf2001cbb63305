"""The vault's pages, the names that lead to them, and the links themselves."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.text import UNPRINTABLE, key_of, tidy
from projections.exports.file_names import Stems
from projections.narration.narrative import Link
from projections.narration.render.markdown import wikilink

# A link's label cannot be escaped, so it may hold nothing that Obsidian could take for markup.
_UNFIT_FOR_A_LABEL = re.compile(r"[\[\]|\\<>`*_~$#^%]|&\S|==|://")
_TOKEN = re.compile(r"\w+|\W")


class VaultPage(NamedTuple):
    """Where a page is, and what it is called."""

    folder: str
    stem: str
    title: str

    @property
    def path(self) -> str:
        return f"{self.target}.md"

    @property
    def target(self) -> str:
        return f"{self.folder}/{self.stem}" if self.folder else self.stem

    def link(self, source: "VaultPage", label: str = "") -> Link:
        """Return a link from the source. It is relative, as one vault may hold two exports."""
        path = f"{'..' if source.folder else '.'}/{self.target}"
        return Link(next(filter(_fits_a_label, (label, self.title, self.stem)), ""), path)


def _fits_a_label(text: str) -> bool:
    return bool(text.strip()) and not (_UNFIT_FOR_A_LABEL.search(text) or UNPRINTABLE.search(text))


class _Naming(NamedTuple):
    name: str
    page: VaultPage
    since: int  # an entry


class Links:
    """Finds the page that a name means, in a user's link or in the ledger's own words."""

    def __init__(self) -> None:
        self._stems = Stems()  # one for all folders, so that the user's own [[Name]] has one page
        self._namings: dict[str, list[_Naming]] = {}  # by the name's key
        self._spelled: dict[str, VaultPage] = {}
        self._lengths: dict[str, set[int]] = {}  # of the names that begin with a word, in tokens

    def add(self, folder: str, title: str, since: int = 0) -> VaultPage:
        """Make a page, which has had its title since that entry."""
        page = VaultPage(folder, self._stems.new(title), title)
        for name in (title, page.stem, page.target, f"{folder}/{title}"):
            self.add_name(page, name, since)
        return page

    def add_name(self, page: VaultPage, name: str, since: int) -> None:
        """Let users' links reach the page by a name that it got at that entry."""
        self._namings.setdefault(key_of(name), []).append(_Naming(name, page, since))

    def named(self, name: str, entry: int) -> VaultPage | None:
        """Return the page that a name meant at that entry. An exact spelling comes first."""
        alike = self._namings.get(key_of(name), [])
        exact = [each for each in alike if each.name == tidy(name)]
        namings = sorted(exact or alike, key=lambda each: each.since)
        # The last to have been given the name by then, or else the first to get it later.
        given = [each for each in namings if each.since <= entry] or namings[:1]
        return given[-1].page if given else None

    def resolve(self, typed: str, source: VaultPage, entry: int) -> str | None:
        """Return the link for `Name`, `Name|label` or `Name#heading`. A name may hold the signs."""
        target, _, label = typed.partition("|")
        bare = target.partition("#")[0]
        for name, shown in ((typed, typed), (target, label or target), (bare, label or bare)):
            if page := self.named(name, entry):
                return wikilink(page.link(source, shown.strip()))
        return None

    def link_mentions(self, page: VaultPage, name: str) -> None:
        """Make `split` take this name for that page from now on."""
        tokens = _TOKEN.findall(name)
        self._spelled[name] = page
        self._lengths.setdefault(tokens[0], set()).add(len(tokens))

    def split(self, text: str) -> Iterator[tuple[str, VaultPage | None]]:
        """Yield the text in pieces, each with any page that it names. The longest name wins."""
        tokens = _TOKEN.findall(text)
        start = at = 0
        while at < len(tokens):
            for length in sorted(self._lengths.get(tokens[at], ()), reverse=True):
                name = "".join(tokens[at : at + length])
                if page := self._spelled.get(name):
                    yield "".join(tokens[start:at]), None
                    yield name, page
                    start = at = at + length
                    break
            else:
                at += 1
        yield "".join(tokens[start:]), None
