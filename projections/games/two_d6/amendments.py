"""The lines that make up the difference between rolls as they were played and as imagined."""

from collections.abc import Sequence

from ledger.core.events.sessions import NoteAdded
from ledger.core.secrets import EVERYONE, GM
from ledger.games.two_d6.events.checks import RecoveryRolled
from ledger.games.two_d6.game import GAME
from ledger.games.two_d6.table import TwoD6Table
from ledger.games.two_d6.values import HP
from ledger.notation.lexer import Word, quote
from projections.disputes.amendments import (
    REASON,
    Aftermath,
    Amender,
    Amendments,
    PastEntry,
    points_gained,
)
from projections.games.two_d6.what_if import TIE, RetriedRoll, outcome_of, retry
from projections.games.two_d6.what_if_builder import is_sheet_line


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
