"""Every page of a vault, named before any is written, so that no link can lead nowhere."""

from collections.abc import Iterable, Iterator

from ledger.core.values import Ref
from projections.exports.vault.links import Links, VaultPage
from projections.exports.vault.markup import Property
from projections.exports.vault.page_index import PageIndex, in_order
from projections.queries.subjects import NamedSubject

SESSIONS, ACTORS, ITEMS, TOPICS = "Sessions", "Actors", "Items", "Topics"


class Contents:
    def __init__(self, page_index: PageIndex, session: int | None) -> None:
        self._census, self.view, self.links = page_index, page_index.view, Links()
        self.last_entry = page_index.table_view.entry
        self.index = self.links.add("", "Index")
        numbers = [session] if session else range(1, page_index.table_view.table.session + 1)
        self.sessions = {n: self.links.add(SESSIONS, f"Session {n}") for n in numbers}
        self.actors: dict[str, VaultPage] = {}  # by id
        self.things: dict[str, VaultPage] = {}  # by key
        wanted = [
            *((ACTORS, each, actor.name) for each, actor in page_index.actors.items()),
            *((ITEMS, key, name) for key, name in page_index.items.items()),
            *((TOPICS, key, name) for key, name in page_index.topics.items()),
        ]
        # In order of arrival, so that next week's namesake takes no page's file from it.
        for folder, key, name in sorted(wanted, key=lambda each: page_index.first_seen[each[1]]):
            page = self.links.add(
                folder, name, page_index.names.get((key, name), page_index.first_seen[key])
            )
            (self.actors if folder == ACTORS else self.things)[key] = page
            self.links.spot(page, name)
        for (each, name), since in page_index.names.items():
            if each in self.actors:
                self.links.also_call(self.actors[each], name, since)

    def subjects(self) -> Iterator[tuple[VaultPage, NamedSubject]]:
        for each, page in self.actors.items():
            yield page, NamedSubject(page.title, "actor", (self._census.actors[each],))
        for page in self.things.values():
            yield page, NamedSubject(page.title, "thing")

    def mean(self, actors: Iterable[Ref]) -> None:
        """In what is written next, these names are these Actors, whoever else has had them."""
        for actor in sorted(actors, key=in_order):
            if page := self.actors.get(actor.id):
                self.links.spot(page, actor.name)

    def properties(self, kind: str) -> dict[str, Property | tuple[Property, ...]]:
        """Those of every page."""
        campaign, viewer = self.view.listing.title, self.view.viewer
        return {"campaign": campaign, "viewer": viewer, "tags": (f"ledger/{kind}",)}
