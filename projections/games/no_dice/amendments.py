"""The lines that make up the difference between a Round as it was played and as it is imagined.

All of it is worked out on the GM's copy of the table, so it cannot depend on a face-down card.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.postings import ON_CARDS, Place
from ledger.errors import Suggestion
from ledger.games.no_dice.events.outcomes import ActionResolved, PauseTaken, WatchResolved
from ledger.games.no_dice.game import GAME
from ledger.games.no_dice.rules import NoDiceDraft
from ledger.games.no_dice.rules.resolution import Resolve, resolve_phases
from ledger.games.no_dice.table import NoDiceTable
from ledger.notation.lexer import Word
from ledger.text import join_words
from projections.disputes.amendments import (
    Aftermath,
    Amender,
    Amendments,
    PastEntry,
    PointsByStat,
    points_gained,
)
from projections.disputes.dry_run import dry_run
from projections.games.no_dice.provisional import describe_unruled
from projections.games.no_dice.what_if import LASTING_VERBS, table_after_lines
from projections.narration.lines import names

_DAMAGED: tuple[Place, ...] = ("damage",)
# Points on a maintained card count as spent: they will be once it is dropped (H11).
_USED: tuple[Place, ...] = ("spent", "unseen", *ON_CARDS)


def amendments(
    decided: Sequence[PastEntry[NoDiceTable]],
    lines: list[list[Word]],
    since: Aftermath[NoDiceTable],
) -> Amendments:
    table, resolution = decided[0].table, decided[0].entry
    changed, supposed = table_after_lines(table, resolution, lines)
    if unruled := resolve_phases(dry_run(changed, rules=resolution.rules)):
        actions = join_words(describe_unruled(changed, action) for action in unruled)
        advice = Suggestion(
            "There is no Difficulty for {actions} (R2). Add a {} to the what-if.",
            "ruling",
            actions=actions,
        )
        return Amendments(not_amended=(advice,), complete=False)
    # The real Round is decided again too, as its record shows cards turning up that in hindsight
    # lie face up from the start.
    real, imagined = _resolved(table, resolution), _resolved(changed, resolution)
    amender = _Amender(table, resolution.number, since)
    amender.make_up(real.events, imagined.events)
    amender.not_amended += [
        *_cards_that_differ(real.table, imagined.table, since.table),
        *_noticing_that_differs(real.events, imagined.events),
        *_concealment_that_differs(real.table, imagined.table, since.table),
    ]
    return amender.result(line for line in supposed if line.split()[0] in LASTING_VERBS)


def _resolved(table: NoDiceTable, resolution: Entry) -> NoDiceDraft:
    draft = dry_run(table, rules=resolution.rules)
    Resolve().decide(draft)
    return draft


class _Amender(Amender[NoDiceTable]):
    def __init__(self, then: NoDiceTable, entry: int, since: Aftermath[NoDiceTable]) -> None:
        super().__init__(GAME, since)
        self.then, self.entry = then, entry

    def make_up(self, real: list[Event], imagined: list[Event]) -> None:
        # What gives points back comes first, so that nobody is out, or short, along the way.
        for verb, places, sign in (
            ("heal", _DAMAGED, -1),
            ("refund", _USED, -1),
            ("damage", _DAMAGED, 1),
            ("spend", _USED, 1),
        ):
            for (actor, stat), points in self._owed(real, imagined, places).items():
                if points * sign > 0 and (places == _DAMAGED or self._still_spent(actor, stat)):
                    self._write(verb, actor, stat, abs(points))

    def _owed(
        self, real: list[Event], imagined: list[Event], places: tuple[Place, ...]
    ) -> PointsByStat:
        owed = points_gained(imagined, places)
        owed.subtract(points_gained(real, places))
        # An earlier amendment of someone whom this what-if leaves alone is about something else.
        concerned = {actor for (actor, _), points in owed.items() if points}
        earlier = [event for entry in self.since.amendments for event in entry.events]
        owed.subtract(points_gained([*earlier, *self.draft.events], places))
        return Counter({key: points for key, points in owed.items() if key[0] in concerned})

    def _still_spent(self, actor: str, stat: str) -> bool:
        """Return whether the points that the Round spent have yet to be refreshed (H13, S3)."""
        hand, now = self.then.open_hand, self.since.table.hand
        if now is None or now.address != hand.address:
            self.not_amended.append(
                f"The {hand.kind} is over, so its spent points no longer matter."
            )
            return False
        for event in (event for entry in self.since.rest_of_hand for event in entry.events):
            if isinstance(event, PauseTaken) and (event.actor.id, event.stat) == (actor, stat):
                name = self.since.table.actors.get(actor, self.then.actors[actor]).name
                self.not_amended.append(f"A Pause has since refreshed {name}'s spent {stat}.")
                return False
        return True

    def _write(self, verb: str, actor_id: str, stat: str, owed: int) -> None:
        if not self.is_still_there(self.then.actors[actor_id]):
            return
        actor = self.draft.table.actors[actor_id]
        if verb == "spend" and actor.face_down_plays:
            self.not_amended.append(
                f"{actor.name} has a play face down, so {owed} {stat} cannot be spent yet (P2). "
                "Ask again after the reveal."
            )
        else:
            self.move_points(verb, actor, stat, owed, self.entry)


def _cards_that_differ(real: NoDiceTable, imagined: NoDiceTable, now: NoDiceTable) -> Iterator[str]:
    for actor in now.present(each.ref for each in real.actors.values()):
        was, would, has = (
            {card.key: card for card in table.actors[actor.id].active if not card.masked}
            for table in (real, imagined, now)
        )
        for key, card in (was | would).items():
            whose = f"{actor.name}'s {card.name}"
            if key not in would:
                if key in has:
                    again = ", and then ask again about its points" if card.points else ""
                    yield f"{whose} would not be Active. Drop it{again}."
            elif key not in was:
                if key not in has:
                    yield f"{whose} would be Active after that Round. Put it down, or play it."
            elif (was[key].points, was[key].targets) != (card.points, card.targets):
                yield f"{whose} would be Active with other points or Targets."


def _concealment_that_differs(
    real: NoDiceTable, imagined: NoDiceTable, now: NoDiceTable
) -> Iterator[str]:
    for actor in now.present(each.ref for each in real.actors.values()):
        would = imagined.actors[actor.id].concealed
        if would not in (real.actors[actor.id].concealed, actor.concealed):
            fate, step = ("stayed concealed", "Conceal") if would else ("become known", "Show")
            yield f"{actor.name} would have {fate} (H17). {step} them to make it so."


def _noticing_that_differs(real: list[Event], imagined: list[Event]) -> Iterator[str]:
    def noticed(events: list[Event]) -> Counter[str]:
        # The true result follows the open one, and so replaces it (H17).
        outcomes = (x.outcome for x in events if isinstance(x, ActionResolved | WatchResolved))
        return Counter({f"{names(each.actors)}'s {each.card}": each.noticed for each in outcomes})

    was, would = noticed(real), noticed(imagined)
    for action in was | would:
        if was[action] != would[action]:
            yield (
                f"{would[action]} would have noticed {action}, not {was[action]}. "
                "Who noticed is yours to tell."
            )
