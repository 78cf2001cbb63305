"""Deciding rolls again with the same dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from ledger.core.actor import Stat
from ledger.core.event import Event, postings_of
from ledger.core.events.amendments import Supposition
from ledger.core.events.harm import DamageDealt
from ledger.core.secrets import ALL, EVERYONE, GM, Sealed
from ledger.core.values import Ref, Value, collected, ids_of
from ledger.errors import RefusedError
from ledger.games.two_d6.dice import rank
from ledger.games.two_d6.events.checks import AdvancementRolled, DiceRolled, RecoveryRolled
from ledger.games.two_d6.events.combat import ActorsRecovered, CombatEnded
from ledger.games.two_d6.rules.checks import Oppose
from ledger.games.two_d6.rules.combat import recovering_at_end
from ledger.games.two_d6.rules.recovery import half_of, restore
from ledger.games.two_d6.rules.rolling import roll_check
from ledger.games.two_d6.rules.turns import check_able
from ledger.games.two_d6.table import TwoD6Table
from ledger.games.two_d6.values import HP, Result
from ledger.notation.lexer import quote
from projections.disputes.comparison import Comparison, side_by_side
from projections.disputes.dry_run import dry_run
from projections.disputes.versions import Lines, PastEntry, Recovery, Version, is_none, seen_as
from projections.games.two_d6 import words
from projections.games.two_d6.inferred_sheets import with_guesses
from projections.games.two_d6.sums import sums_of
from projections.games.two_d6.what_if_builder import Fitting, RollSetup, WhatIfBuilder

TIE = "a tie, to be rolled again"
_VOID = "not rolled"
_COMPARED = (DiceRolled, DamageDealt)


class RetriedRoll(Value):
    """One roll, as it was played and as it is imagined."""

    past: PastEntry[TwoD6Table]
    real: DiceRolled  # as it was played
    supposed: Fitting
    events: tuple[Event, ...]  # none if there is no result
    why_not: str | None = None
    premises: tuple[Event, ...] = ()

    @property
    def imagined(self) -> DiceRolled | None:
        return _roll_in(self.events)

    @property
    def standing(self) -> Sequence[Event]:
        """The roll and what followed from it, as its amendments so far have left it."""
        return _events_of(self.real, self.past.events)


def _rolls_among(events: Sequence[Event]) -> list[DiceRolled]:
    rolls = (e for e in events if isinstance(e, DiceRolled) and e.result.value)
    return [roll for roll in rolls if not isinstance(roll, AdvancementRolled)]


def _roll_in(events: Sequence[Event]) -> DiceRolled | None:
    return next(iter(_rolls_among(events)), None)


def _rollers(roll: DiceRolled) -> tuple[Ref, ...]:
    return tuple(side.actor for side in roll.result.open().sides)


def _events_of(roll: DiceRolled, events: Sequence[Event]) -> Sequence[Event]:
    """Return those of an entry's events that run from these Actors' roll to the next roll."""
    starts = [events.index(each) for each in _rolls_among(events)]
    parts = (events[start:end] for start, end in pairwise([*starts, len(events)]))
    return next((p for p in parts if _rollers(_rolls_among(p)[0]) == _rollers(roll)), ())


def _damage_in(events: Sequence[Event]) -> Counter[str]:
    points: Counter[str] = Counter()
    for posting in (posting for event in events for posting in postings_of(event.seen_by(GM))):
        points[posting.actor.id] += sum(each.change_to("damage") for each in posting.transfers)
    return points


def _rolls_in(decided: Sequence[PastEntry[TwoD6Table]]) -> list[tuple[PastEntry, list[DiceRolled]]]:
    rolls = [(each, made) for each in decided if (made := _rolls_among(each.entry.events))]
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
        if isinstance(real, RecoveryRolled) and imagined.sides[0].success:
            restore(draft, [first.actor], "check")
        return replace(real, result=Sealed(imagined, audience)), *draft.events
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


def _retried(past: PastEntry, real: DiceRolled, setup: RollSetup, supposed: Fitting) -> RetriedRoll:
    events: tuple[Event, ...] = ()
    try:
        if not setup.is_void:
            events = _decide(setup, real, past.entry.rules)
        why_not = None if events else _VOID if setup.is_void else TIE
    except RefusedError:
        why_not = _why_unable(setup)
    return RetriedRoll(past, real, supposed, events, why_not, setup.premises)


def _retry_all(
    decided: Sequence[PastEntry[TwoD6Table]], lines: Lines, viewer: str
) -> tuple[list[RetriedRoll], list[str]]:
    """Decide each roll again in turn. Return them, and each line as it was read."""
    entries = _rolls_in(decided)
    rolls = [(past, real) for past, made in entries for real in made]
    if is_none(lines):
        return [RetriedRoll(past, real, {}, (), _VOID) for past, real in rolls], ["none"]
    results = [event.result.open() for _, event in rolls]
    builder, retried = WhatIfBuilder(lines, one_roll=len(rolls) == 1), []
    more_damage: Counter[str] = Counter()  # than the table before the entry shows, by Actor's id
    for past, made in entries:
        for real in made:
            table = _with_earlier_damage(past.table, more_damage)
            if viewer not in (GM, ALL):
                table = with_guesses(table, real.result.open(), results, viewer)
            setup, supposed = builder.setup(table, past, real)
            # An entry that was amended away comes back only if a what-if is about it alone.
            if past.supposed == () and (len(entries) > 1 or not lines):
                setup = replace(setup, is_void=True)
            retried.append(_retried(past, real, setup, supposed))
            more_damage.update(_damage_in(retried[-1].events))
        more_damage.subtract(_damage_in(past.entry.events))
    return retried, builder.said()


def _supposition(rolls: list[RetriedRoll]) -> Supposition:
    """Return the lines that give one entry's imagined rolls, even if it is decided alone."""
    if not any(roll.events for roll in rolls):
        return ()
    lines = [line for _, line in sorted({each for roll in rolls for each in roll.supposed.items()})]
    shared = set.intersection(*(set(_rollers(roll.real)) for roll in rolls))
    for roll in rolls:
        if not roll.events and roll.why_not != _VOID:
            own = (actor for actor in _rollers(roll.real) if actor not in shared)
            lines += [f"{quote(actor.name)} none" for actor in own]
    return tuple(lines)


def _version_of(rolls: list[RetriedRoll], viewer: str) -> Version:
    """Return one entry as its rolls are imagined."""
    past = rolls[0].past
    return Version(
        past.entry,
        _supposition(rolls),
        past.table,
        seen_as(past.entry, (event for roll in rolls for event in roll.events), viewer),
        differs=any(map(_differs, rolls)),
        premises=rolls[0].premises,
    )


def _differs(roll: RetriedRoll) -> bool:
    imagined, standing = (
        [each.numbers for each in sums_of(event)] if event else []
        for event in (roll.imagined, _roll_in(roll.standing))
    )
    return imagined != standing


def _puts_out(events: Sequence[Event]) -> bool:
    harms = (event.harm.value for event in events if isinstance(event, DamageDealt))
    return any(harm and harm.toggled for harm in harms)


def _describe_result(result: Result, *, out: bool) -> str:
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
    if roll.past.table.actors[would.sides[-1].actor.id].masked:
        fell = _puts_out(_events_of(roll.real, roll.past.entry.events))
        out = fell and would.damage >= was.damage  # it falls only as it was seen to fall
    return _describe_result(would, out=out)


def _notes(retried: list[RetriedRoll]) -> Iterator[str]:
    if len(retried) > 1:
        yield "Hit points are carried from roll to roll. Who rolled, and at whom, stays as it was."
    sides = ((roll, side) for roll in retried for side in roll.real.result.open().sides)
    if any(roll.past.table.actors[side.actor.id].masked for roll, side in sides):
        yield "Of the GM's sheets, only what the real rolls showed is used."
    if any(roll.why_not == TIE for roll in retried):
        yield "For a tie, give the whole line with its dice, and a second roll after them."


def what_if(decided: Sequence[PastEntry[TwoD6Table]], lines: Lines, viewer: str) -> Comparison:
    retried, supposed = _retry_all(decided, lines, viewer)
    was, would = {}, {}
    for roll in retried:
        attempt = words.describe_attempt(roll.real)
        label, standing = f"{roll.past.entry.number}: {attempt}", _roll_in(roll.standing)
        is_out = _puts_out(roll.standing)
        was[label] = _describe_result(standing.result.open(), out=is_out) if standing else _VOID
        would[label] = _imagined_outcome(roll)
    by_entry = collected((roll.past.entry.number, roll) for roll in retried)
    versions = [_version_of(rolls, viewer) for rolls in by_entry.values()]
    tied = [label for label, outcome in would.items() if outcome == TIE]
    changed = (roll.imagined for roll in retried if _differs(roll))
    return Comparison(
        address=decided[-1].table.address,
        lines=supposed,
        versions=versions,
        real=[standing for roll in retried if (standing := _roll_in(roll.standing))],
        imagined=[roll.imagined for roll in retried if roll.imagined],
        was=was,
        would=would,
        rows=side_by_side(was, would),
        needs_ruling=tied,
        obstacle="A roll would be a tie, and needs another pair of dice." if tied else None,
        sums=[worked for event in changed if event for worked in sums_of(event)],
        notes=list(_notes(retried)),
    )


def recovery(event: Event, table: TwoD6Table) -> Recovery | None:
    """Return what G8 absorbs: all damage for those who stand, and half for one who is treated."""
    if isinstance(event, CombatEnded):
        return Recovery(
            "the recovery after the combat",
            [actor.id for actor in recovering_at_end(table)],
            lambda _, twin, real: Stat(twin.maximum) if twin.current else twin,
        )
    if not isinstance(event, ActorsRecovered) or (rest := event.rest.value) is None:
        return None
    if event.cause == "combat":  # the combat's end has settled it
        return Recovery("the recovery after the combat", (), lambda _, twin, real: twin)
    return Recovery(
        "a recovery",
        ids_of(rest.actors),
        lambda _, twin, real: replace(twin, damage=twin.damage - half_of(twin)),
    )
