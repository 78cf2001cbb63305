"""Keeps a file or a batch that records nothing from telling the GM of a player's face-down card.

A run that could tell is refused by its form alone. That depends on the verbs, on the types of the
events and on there being such a card, and never on which card it is.
"""

from functools import cached_property
from typing import Any

from ledger.campaign import Campaign, Step
from ledger.core.draft import Expect
from ledger.core.events.actors import PlayerSet
from ledger.core.events.corrections import EntriesRestored, EntriesStruck
from ledger.core.secrets import GM
from ledger.core.table import AnyTable
from ledger.errors import RefusedError
from ledger.intents import read_line
from ledger.notation.lexer import Word


def _hiding_from_gm(table: AnyTable) -> set[str]:
    """Return the ids of the players' Actors that, for all the GM knows, have a card face down."""
    party = [actor for actor in table.actors.values() if actor.player]
    if _has_hidden_card(table):  # even whose it is may not be told
        return {actor.id for actor in party}
    return {actor.id for actor in party if actor.seen_by(GM) != actor.seen_by(actor.owner)}


def _has_hidden_card(table: AnyTable) -> bool:
    party = (actor for actor in table.actors.values() if actor.player)
    return any(card.face == "hidden" for actor in party for card in actor.active)


class PeekGuard:
    """Refuses or cuts short a GM's request that could expose a player's face-down card.

    One line that is typed alone may act for a player, as it stands in the log if it is accepted.
    """

    def __init__(self, start: Campaign, lines: int, *, from_file: bool, check: bool) -> None:
        self._start, self._from_file, self._check = start, from_file, check
        self._is_typed_alone = lines == 1 and not (from_file or check)
        self.withheld = 0  # the lines that a check stopped short of
        self._or_as_all = " Or add --as all, which sees every card." if from_file else ""
        self._inherited = start.table  # whose face-down cards the run did not lay
        self._inherited_before: dict[int, AnyTable] = {}  # each of the run's undos

    @cached_property
    def _protected(self) -> set[str]:
        """The ids of the Actors who may still have a card that the run did not lay."""
        return _hiding_from_gm(self._inherited)

    def check_line(self, campaign: Campaign, words: list[Word]) -> None:
        """Refuse a line whose being accepted could hang on such a card."""
        verb, table = words[0].text.lower(), campaign.table
        is_suspect = verb in campaign.game.using_cards and not self._is_typed_alone
        if not ((is_suspect or verb == "expect") and self._protected):
            return
        hiding = (actor for actor in table.actors.values() if actor.id in self._protected)
        seen = table.with_actors(*(actor.seen_by(GM) for actor in hiding))
        intent: Any = read_line(campaign.game, seen, words, from_file=self._from_file)[0]
        if isinstance(intent, Expect):
            if intent.private_to in self._protected:
                raise RefusedError(
                    "This `expect` could give away a player's face-down card, so it is not "
                    "checked. Add --as all, which sees every card."
                )
        elif any(actor.id in self._protected for actor in intent.who.actors):
            raise RefusedError(
                f"Whether this {verb} is allowed could give away a player's face-down card. "
                f"Record that line by itself.{self._or_as_all}"
            )

    def stops_at(self, step: Step, words: list[Word], *, lines_after: int) -> bool:
        """Return whether a check ends short of this step. Refuse a run that may not pass it."""
        if not (self._check or lines_after):
            return False
        if not self._could_show_a_card(step):
            self._follow(step)
            return False
        if not self._check:
            raise RefusedError(
                f"Nothing may follow this {words[0].text}, as it could show a player's face-down "
                f"card. Record the lines as far as that one, and then the rest.{self._or_as_all}"
            )
        self.withheld = 1 + lines_after
        return True

    def _could_show_a_card(self, step: Step) -> bool:
        """Return whether this step could reveal such a card, or hand it to the GM."""
        events = step.entry.events
        if any(isinstance(event, step.after.game.showing) for event in events):
            return bool(self._protected)
        handovers = (event.handover.open() for event in events if isinstance(event, PlayerSet))
        return any(ref.id in self._protected for each in handovers for ref in each.actors)

    def _follow(self, step: Step) -> None:
        """Update which Actors may still have such a card after this step."""
        if isinstance(undo := step.entry.events[0], EntriesStruck):
            self._inherited_before[step.entry.number] = self._inherited
            if undo.to <= self._start.entry:
                self._inherited = step.after.table
            self._protected = _hiding_from_gm(self._inherited)
        elif isinstance(redo := step.entry.events[0], EntriesRestored):
            self._inherited = self._inherited_before.get(redo.undo, step.after.table)
            self._protected = _hiding_from_gm(self._inherited)
        # Whether a line took a hidden card away would itself tell which card it was.
        if self._protected and not _has_hidden_card(self._inherited):
            self._protected &= _hiding_from_gm(step.after.table)
