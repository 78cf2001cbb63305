"""Deciding rolls again with the same dice, and writing the lines that make up the difference."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.events.harm import DamageDealt
from ledger.core.events.sessions import NoteAdded
from ledger.core.secrets import ALL, EVERYONE, GM, Sealed
from ledger.core.values import Value
from ledger.errors import RefusedError
from ledger.games.two_d6.dice import rank
from ledger.games.two_d6.events.checks import AdvancementRolled, DiceRolled, RecoveryRolled
from ledger.games.two_d6.game import GAME
from ledger.games.two_d6.rules.checks import Oppose
from ledger.games.two_d6.rules.rolling import roll_check
from ledger.games.two_d6.rules.turns import check_able
from ledger.games.two_d6.table import TwoD6Table
from ledger.games.two_d6.values import HP, Result
from ledger.notation.lexer import Word, quote
from projections.disputes.amendments import (
    REASON,
    Aftermath,
    Amender,
    Amendments,
    PastEntry,
    points_gained,
)
from projections.disputes.comparison import Comparison, side_by_side
from projections.disputes.dry_run import dry_run
from projections.games.two_d6 import words
from projections.games.two_d6.inferred_sheets import with_guesses
from projections.games.two_d6.sums import sums_of
from projections.games.two_d6.what_if_builder import RollSetup, WhatIfBuilder, is_sheet_line

TIE = "a tie, to be rolled again"
_COMPARED = (DiceRolled, DamageDealt)


class RetriedRoll(Value):
    """One roll, as it was played and as it is imagined."""

    table: TwoD6Table  # as it really stood
    entry: Entry
    real: DiceRolled
    events: tuple[Event, ...]  # none if there is no result
    why_not: str | None = None

    @property
    def imagined(self) -> DiceRolled | None:
        return next((event for event in self.events if isinstance(event, DiceRolled)), None)

    @property
    def more_damage(self) -> Counter[str]:
        """The extra damage by Actor's id, negative where less would have been taken."""
        points = points_gained(self.events, ("damage",))
        points.subtract(points_gained(self.entry.events, ("damage",)))
        return Counter({actor: each for (actor, _), each in points.items() if each})


def _rolls_in(decided: Sequence[PastEntry[TwoD6Table]]) -> list[tuple[PastEntry, DiceRolled]]:
    rolls = [
        (each, event)
        for each in decided
        for event in each.entry.events
        if isinstance(event, DiceRolled)
        and not isinstance(event, AdvancementRolled)
        and event.result.value
    ]
    if not rolls:
        raise RefusedError(
            "There is no roll here that a what-if could change. It takes a check, an opposition, "
            "an attack, a spell or a recovery, but no initiative or advancement."
        )
    return rolls


def _with_earlier_damage(table: TwoD6Table, more_damage: Counter[str]) -> TwoD6Table:
    """Return the table, with the hit points that the earlier imagined rolls would have left."""
    for actor in (table.actors.get(each) for each, points in more_damage.items() if points):
        if actor and not actor.masked:
            stat = actor.stats[HP]
            damage = min(max(stat.damage + more_damage[actor.id], 0), stat.maximum)
            stats = {HP: replace(stat, damage=damage)}
            table = table.with_actors(replace(actor, stats=stats, out=damage == stat.maximum))
    return table


def _decide(setup: RollSetup, real: DiceRolled, rules: int) -> tuple[Event, ...]:
    draft, result = dry_run(setup.table, rules=rules), real.result.open()
    audience, (first, *others) = real.result.audience, setup.attempts
    if not others:
        if not isinstance(real, RecoveryRolled):
            check_able(first.actor)
        imagined = roll_check(draft, first, setup.dice[0][0], result.purpose, audience)
        return (replace(real, result=Sealed(imagined, audience)),)
    for count, (mine, theirs) in enumerate(setup.dice, 1):
        if rank(mine.natural, first.bonus) != rank(theirs.natural, others[0].bonus):
            pairs = tuple((throw[0], throw[1]) for throw in setup.dice[:count])
            secret = audience != EVERYONE
            Oppose(first, others[0], pairs, result.purpose, secret, result.attack).decide(draft)
            break
    return tuple(event for event in draft.events if isinstance(event, _COMPARED))


def _why_unable(setup: RollSetup) -> str:
    actors = [attempt.actor for attempt in setup.attempts]
    if fallen := next((actor for actor in actors if actor.out), None):
        return f"not rolled, as {fallen.name} is out"
    return f"not rolled, as {actors[0].name} cannot act"


def retry(
    decided: Sequence[PastEntry[TwoD6Table]], lines: list[list[Word]], viewer: str
) -> tuple[list[RetriedRoll], list[str]]:
    """Decide each roll again in turn. Return them, and each line as it was read."""
    rolls = _rolls_in(decided)
    results = [event.result.open() for _, event in rolls]
    builder, retried = WhatIfBuilder(lines, one_roll=len(rolls) == 1), []
    more_damage: Counter[str] = Counter()
    for (each, real), result in zip(rolls, results, strict=True):
        table = _with_earlier_damage(each.table, more_damage)
        if viewer not in (GM, ALL):
            table = with_guesses(table, result, results, viewer)
        setup = builder.setup(table, each.entry, real)
        try:
            events = _decide(setup, real, each.entry.rules)
            why_not = None if events else TIE
        except RefusedError:
            events, why_not = (), _why_unable(setup)
        retried.append(RetriedRoll(each.table, each.entry, real, events, why_not))
        more_damage.update(retried[-1].more_damage)
    return retried, builder.said()


def _puts_out(events: Sequence[Event]) -> bool:
    harms = (event.harm.value for event in events if isinstance(event, DamageDealt))
    return any(harm and harm.toggled for harm in harms)


def outcome_of(result: Result, *, out: bool = False) -> str:
    """Return a roll's result in a few words, for the comparison."""
    first, *others = result.sides
    if not others:
        return f"{first.total}, {words.verdict(result)}"
    totals = f"{first.total} to {others[0].total}"
    if not result.attack:
        return f"{totals}, {'wins' if first.success else 'loses'}"
    if not first.success:
        return f"{totals}, misses"
    return f"{totals}, hits for {result.damage}{', and out' if out else ''}"


def _imagined_outcome(roll: RetriedRoll) -> str:
    if roll.imagined is None:
        return roll.why_not or ""
    was, would = roll.real.result.open(), roll.imagined.result.open()
    out = _puts_out(roll.events)
    if roll.table.actors[would.sides[-1].actor.id].masked:  # it falls only as it was seen to fall
        out = _puts_out(roll.entry.events) and would.damage >= was.damage
    return outcome_of(would, out=out)


def _notes(retried: list[RetriedRoll]) -> Iterator[str]:
    if len(retried) > 1:
        yield "Hit points are carried from roll to roll. Who rolled, and at whom, stays as it was."
    sides = ((roll, side) for roll in retried for side in roll.real.result.open().sides)
    if any(roll.table.actors[side.actor.id].masked for roll, side in sides):
        yield "Of the GM's sheets, only what the real rolls showed is used."
    if any(roll.why_not == TIE for roll in retried):
        yield "For a tie, give the whole line with its dice, and a second roll after them."


def what_if(
    decided: Sequence[PastEntry[TwoD6Table]], lines: list[list[Word]], viewer: str
) -> Comparison:
    retried, supposed = retry(decided, lines, viewer)
    was, would = {}, {}
    for roll in retried:
        result = roll.real.result.open()
        label = f"{roll.entry.number}: {words.describe_attempt(result, words.deed_of(roll.real))}"
        was[label] = outcome_of(result, out=_puts_out(roll.entry.events))
        would[label] = _imagined_outcome(roll)
    changed = [roll.imagined for roll in retried if roll.imagined and _differs(roll)]
    return Comparison(
        address=decided[-1].table.address,
        lines=supposed,
        real=[roll.real for roll in retried],
        imagined=[roll.imagined for roll in retried if roll.imagined],
        was=was,
        would=would,
        rows=side_by_side(was, would),
        needs_ruling=[label for label, outcome in would.items() if outcome == TIE],
        sums=[worked for event in changed for worked in sums_of(event)],
        notes=list(_notes(retried)),
    )


def _differs(roll: RetriedRoll) -> bool:
    """Return whether a roll's numbers changed. A guessed sheet may cite other rules for them."""

    def numbers(event: DiceRolled | None) -> list[list[int]]:
        return [sorted(row.value for row in each.rows) for each in sums_of(event or roll.real)]

    return numbers(roll.imagined) != numbers(roll.real)


def amendments(
    decided: Sequence[PastEntry[TwoD6Table]], lines: list[list[Word]], since: Aftermath[TwoD6Table]
) -> Amendments:
    retried, supposed = retry(decided, lines, GM)
    if tied := next((roll for roll in retried if roll.why_not == TIE), None):
        advice = f"Entry {tied.entry.number} would be a tie (C4), and needs another pair of rolls."
        return Amendments(not_amended=(advice,), complete=False)
    amender = _Amender(GAME, since)
    # What gives hit points back comes first, so that nobody is out along the way.
    for roll in sorted(retried, key=lambda roll: roll.more_damage.total() >= 0):
        amender.make_up(roll)
    lasting = (said for said, line in zip(supposed, lines, strict=True) if is_sheet_line(line))
    return amender.result(lasting)


class _Amender(Amender[TwoD6Table]):
    def make_up(self, roll: RetriedRoll) -> None:
        amending = (e for e in self.since.amendments if e.amended_entry() == roll.entry.number)
        earlier = [event for entry in amending for event in entry.events]
        for actor, points in roll.more_damage.items():
            if owed := points - points_gained(earlier, ("damage",))[actor, HP]:
                self._move_hit_points(roll, actor, owed)
        notes = [event.note.value for event in earlier if isinstance(event, NoteAdded)]
        text = _note_for(roll)
        if text and not any(note and note.text == text for note in notes):
            secret = "" if roll.real.result.audience == EVERYONE else " secret"
            self.lines.append(f"note {quote(text)}{secret} amends {roll.entry.number}")
        if text and isinstance(roll.real, RecoveryRolled):
            self.not_amended.append(
                "A recovery's hit points are yours to give or take, by healing or damage."
            )

    def _move_hit_points(self, roll: RetriedRoll, actor_id: str, owed: int) -> None:
        then, today = roll.table.actors[actor_id], self.draft.table
        if not self.is_still_there(then):
            return
        actor, fought = today.actors[actor_id], roll.table.combat
        is_same_combat = fought and today.combat and today.combat.address == fought.address
        if roll.table.is_fighting(then) and not is_same_combat:
            self.not_amended.append(
                f"The combat is over, and all who stood have recovered (G8). If {actor.name} would "
                "have ended it otherwise, make up for it by healing or damage."
            )
        else:
            verb = "damage" if owed > 0 else "heal"
            self.move_points(verb, actor, HP, abs(owed), roll.entry.number)


def _note_for(roll: RetriedRoll) -> str | None:
    """Return a note for a roll that would go the other way but move no points."""
    was = roll.real.result.open()
    if roll.imagined is None:
        return f"{REASON}: this roll would not have been made"
    would = roll.imagined.result.open()
    if would.sides[0].success == was.sides[0].success or roll.more_damage:
        return None
    return f"{REASON}: {would.sides[0].actor.name} has {outcome_of(would)}"
