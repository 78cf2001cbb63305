"""One line that makes a check, an opposition or an attack for each of several Actors (C10)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.errors import RefusedError, TypingHint, rule_refusal
from ledger.games.two_d6.dice import rank
from ledger.games.two_d6.rules import TwoD6Draft, TwoD6Intent
from ledger.games.two_d6.rules.checks import Check, Oppose
from ledger.games.two_d6.rules.rolling import Pair
from ledger.games.two_d6.rules.turns import check_able, check_may_act, refusal_if_out
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import Roll
from ledger.notation.reader import Selection
from ledger.text import counted, join_words

Dice = tuple[Roll | None, ...]  # one roll for each side


class GroupRoll(TwoD6Intent):
    who: Selection[TwoD6Actor]
    each: tuple[Check | Oppose, ...]  # for each of them in order, with no dice
    dice: tuple[Dice, ...]  # as they were typed

    def decide(self, draft: TwoD6Draft) -> None:
        rolls = self.rolls(draft.table)
        if not rolls[0].secret:
            for roll in rolls:
                roll.decide(draft)
            return
        first, *others = (roll.result(draft) for roll in rolls)
        packed = replace(first.open(), others=tuple(each.open() for each in others))
        rolls[0].record(draft, replace(first, value=packed))

    def rolls(self, table: TwoD6Table) -> list[Check | Oppose]:
        """Return the rolls of those who can make one, each with its dice."""
        by_actor = dict(zip((actor.id for actor in self.who.actors), self.each, strict=True))
        able = self.who.eligible(lambda actor: _refusal_for(table, actor, by_actor[actor.id]))
        rolls = [by_actor[actor.id] for actor in able]
        if not self.dice:
            return rolls
        dealt = list(_with_dice(rolls, waiting := list(self.dice)))
        if waiting or len(dealt) < len(rolls):
            cause = (
                f"The dice do not make {counted(len(rolls), 'roll')}, "
                f"for {join_words(actor.name for actor in able)}"
            )
            hint = TypingHint("Write one `roll` for each in that order, and another after a tie.")
            raise rule_refusal("C10", cause, "Give the dice of all, or of none.", hint)
        return dealt


def _refusal_for(table: TwoD6Table, actor: TwoD6Actor, roll: Check | Oppose) -> RefusedError | None:
    if isinstance(roll, Oppose) and actor.id != roll.first.actor.id:
        return refusal_if_out(actor)
    try:
        if isinstance(roll, Oppose):
            roll.check_sides()
        if isinstance(roll, Oppose) and roll.attack:
            check_may_act(table, actor)
        check_able(actor)
    except RefusedError as refusal:
        return refusal
    return None


def _with_dice(rolls: Sequence[Check | Oppose], waiting: list[Dice]) -> Iterator[Check | Oppose]:
    """Yield each roll with the next dice, as long as there are any. A tie takes more."""
    for roll in rolls:
        if not waiting:
            return
        if isinstance(roll, Check):
            yield replace(roll, roll=waiting.pop(0)[0])
            continue
        pairs: list[Pair] = []
        while waiting and (not pairs or _is_a_tie(roll, pairs[-1])):
            mine, theirs = waiting.pop(0)
            pairs.append((mine, theirs))
        yield replace(roll, rolls=tuple(pairs))


def _is_a_tie(roll: Oppose, pair: Pair) -> bool:
    """Return whether typed dice tie. If the ledger rolls either, it settles any tie itself."""
    mine, theirs = pair
    if mine is None or theirs is None:
        return False
    return rank(mine.natural, roll.first.bonus) == rank(theirs.natural, roll.second.bonus)
