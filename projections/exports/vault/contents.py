"""Every page of a vault, named before any is written, so that no link can lead nowhere."""

from collections.abc import Iterable, Iterator

from ledger.core.values import Ref
from projections.exports.vault.links import Links, VaultPage
from projections.exports.vault.page import Property
from projections.exports.vault.page_index import PageIndex, in_order
from projections.queries.subjects import NamedSubject

SESSIONS, ACTORS, ITEMS, TOPICS = "Sessions", "Actors", "Items", "Topics"


class Contents:
    """The pages of the sessions, the Actors and the things that an index has found."""

    def __init__(self, index: PageIndex) -> None:
        self.index, self.links = index, Links()
        self.home = self.links.add("", "Index")
        self.sessions = {n: self.links.add(SESSIONS, f"Session {n}") for n in index.sessions}
        self.actors: dict[str, VaultPage] = {}  # by id
        self.things: dict[str, VaultPage] = {}  # by key
        wanted = [
            *((ACTORS, each, actor.name) for each, actor in index.actors.items()),
            *((ITEMS, key, name) for key, name in index.items.items()),
            *((TOPICS, key, name) for key, name in index.topics.items()),
        ]
        # In order of arrival, so that next week's namesake takes no page's file from it.
        for folder, key, name in sorted(wanted, key=lambda each: index.first_seen[each[1]]):
            page = self.links.add(folder, name, index.names.get((key, name), index.first_seen[key]))
            (self.actors if folder == ACTORS else self.things)[key] = page
            self.links.link_mentions(page, name)
        for (each, name), since in index.names.items():
            if each in self.actors:
                self.links.add_name(self.actors[each], name, since)

    def subjects(self) -> Iterator[tuple[VaultPage, NamedSubject]]:
        """Yield the page of each Actor and each thing, with what it is about."""
        for each, page in self.actors.items():
            yield page, NamedSubject(page.title, "actor", (self.index.actors[each],))
        for page in self.things.values():
            yield page, NamedSubject(page.title, "thing")

    def prefer(self, actors: Iterable[Ref]) -> None:
        """Link these names to these Actors in what is written next, whoever else has had them."""
        for actor in sorted(actors, key=in_order):
            if page := self.actors.get(actor.id):
                self.links.link_mentions(page, actor.name)

    def properties(self, kind: str) -> dict[str, Property | tuple[Property, ...]]:
        """Return the properties that every page has."""
        campaign, viewer = self.index.view.listing.title, self.index.view.viewer
        return {"campaign": campaign, "viewer": viewer, "tags": (f"ledger/{kind}",)}
