"""The lines that make up the difference between rolls as they were played and as imagined."""

from collections.abc import Sequence

from ledger.core.events.sessions import NoteAdded
from ledger.core.secrets import EVERYONE, GM
from ledger.errors import Suggestion
from ledger.games.two_d6.events.checks import RecoveryRolled
from ledger.games.two_d6.game import GAME
from ledger.games.two_d6.table import TwoD6Table
from ledger.games.two_d6.values import HP
from ledger.notation.lexer import Word, quote
from projections.disputes.amendments import (
    REASON,
    Aftermath,
    Amendments,
    PastEntry,
    points_gained,
    try_amendment,
)
from projections.disputes.dry_run import dry_run
from projections.games.two_d6.what_if import TIE, RetriedRoll, outcome_of, retry
from projections.games.two_d6.what_if_builder import is_sheet_line


def offer(
    decided: Sequence[PastEntry[TwoD6Table]], lines: list[list[Word]], since: Aftermath[TwoD6Table]
) -> Amendments:
    retried, supposed = retry(decided, lines, GM)
    if tied := next((roll for roll in retried if roll.why_not == TIE), None):
        advice = f"Entry {tied.entry.number} would be a tie (C4), and needs another pair of rolls."
        return Amendments(not_amended=(advice,), complete=False)
    amender = _Amender(since)
    # What gives hit points back comes first, so that nobody is out along the way.
    for roll in sorted(retried, key=lambda roll: roll.more_damage.total() >= 0):
        amender.make_up(roll)
    lasting = (said for said, line in zip(supposed, lines, strict=True) if is_sheet_line(line))
    left = (
        Suggestion("{} is only supposed. Record it if it should hold from now on.", said)
        for said in dict.fromkeys(lasting)
    )
    return Amendments(tuple(amender.lines), (*dict.fromkeys(amender.left), *left))


class _Amender:
    """Tries each line on today's table as it writes it, so that none of them will be refused."""

    def __init__(self, since: Aftermath[TwoD6Table]) -> None:
        self.since, self.table = since, since.table
        self.lines: list[str] = []
        self.left: list[str] = []

    def make_up(self, roll: RetriedRoll) -> None:
        amending = (e for e in self.since.amendments if e.amended_entry() == roll.entry.number)
        earlier = [event for entry in amending for event in entry.events]
        for actor, points in roll.more_damage.items():
            if owed := points - points_gained(earlier, ("damage",))[actor, HP]:
                self._move_hit_points(roll, actor, owed)
        notes = [event.note.value for event in earlier if isinstance(event, NoteAdded)]
        text = _news(roll)
        if text and not any(note and note.text == text for note in notes):
            secret = "" if roll.real.result.audience == EVERYONE else " secret"
            self.lines.append(f"note {quote(text)}{secret} amends {roll.entry.number}")
        if text and isinstance(roll.real, RecoveryRolled):
            self.left.append(
                "A recovery's hit points are yours to give or take, by healing or damage."
            )

    def _move_hit_points(self, roll: RetriedRoll, actor_id: str, owed: int) -> None:
        then, actor = roll.table.actors[actor_id], self.table.actors.get(actor_id)
        if actor is None:
            self.left.append(f"{then.name} has since retired, and has no sheet to amend.")
            return
        fought, fights = roll.table.combat, self.table.combat
        if (
            fought
            and roll.table.is_fighting(then)
            and not (fights and fights.address == fought.address)
        ):
            self.left.append(
                f"The combat is over, and all who stood have recovered (G8). If {actor.name} would "
                "have ended it otherwise, make up for it by healing or damage."
            )
            return
        pool = actor.pool(HP)
        verb, room = ("damage", pool.maximum - pool.damage) if owed > 0 else ("heal", pool.damage)
        if room < abs(owed):
            self.left.append(
                f"There is {abs(owed)} hp to {verb} for {actor.name}, with room for {room}."
            )
        if points := min(abs(owed), room):
            line, draft = f"{verb} {quote(actor.name)} {HP} {points}", dry_run(self.table)
            self.lines.append(try_amendment(GAME, draft, line, roll.entry.number))
            self.table = draft.table


def _news(roll: RetriedRoll) -> str | None:
    """A roll that goes the other way moves no points of itself, so a note puts it on record."""
    was = roll.real.result.open()
    if roll.imagined is None:
        return f"{REASON}: this roll would not have been made"
    would = roll.imagined.result.open()
    if would.sides[0].success == was.sides[0].success or roll.more_damage:
        return None
    return f"{REASON}: {would.sides[0].actor.name} has {outcome_of(would)}"
