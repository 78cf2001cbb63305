"""The 2d6 game's checks and dice as figures."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ledger.core.event import Event
from ledger.core.secrets import EVERYONE
from ledger.games.two_d6.dice import WAYS
from ledger.games.two_d6.events.checks import (
    AdvancementRolled,
    AttackRolled,
    CheckRolled,
    DiceRolled,
    OppositionRolled,
    RecoveryRolled,
    SpellCast,
)
from ledger.games.two_d6.events.combat import ActionSpent, InitiativeRolled, TurnBegan
from ledger.games.two_d6.table import TwoD6Table
from ledger.games.two_d6.values import TARGET, Result, Side
from projections.games.two_d6.words import chance_of, describe_terms
from projections.queries.results import (
    Cell,
    Expectation,
    Figure,
    QuoteName,
    Results,
    attempt_figure,
    roll_figure,
)

_FURTHER_KINDS = {
    InitiativeRolled.TOPIC: "initiative",
    SpellCast.TOPIC: "cast",
    RecoveryRolled.TOPIC: "recover",
    AdvancementRolled.TOPIC: "advance",
}
_KINDS = {
    CheckRolled.TOPIC: "check",
    OppositionRolled.TOPIC: "oppose",
    AttackRolled.TOPIC: "attack",
    **_FURTHER_KINDS,
}
_SIDE = ("natural", "die_1", "die_2", "rolled_by", "modifiers", "bonus", "total", "tied_rolls")


def _result(event: Event) -> Result | None:
    if isinstance(event, InitiativeRolled):
        return Result(event.sides, "G5")
    return event.result.value if isinstance(event, DiceRolled) else None


def _side_cells(side: Side) -> list[Cell]:
    *ties, roll = side.rolls
    modifiers = describe_terms(side)
    tied = " then ".join(str(tie.natural) for tie in ties)
    dice: list[Cell] = [roll.natural, *(roll.faces or (None, None)), roll.by]
    return [side.actor.name, *dice, modifiers, side.bonus, side.total, tied and f"rolled {tied}"]


class TwoD6Results(Results[TwoD6Table]):
    TOPICS = tuple(_KINDS)
    COLUMNS = (
        *("kind", "purpose", "actor", *_SIDE),
        *("against", "margin", "success", "critical", "rule", "chance", "damage", "secret"),
        *("opponent", *(f"opponent_{column}" for column in _SIDE)),
    )
    FURTHER_TOPICS = tuple(_FURTHER_KINDS)
    FURTHER_COLUMNS = ("combat", "round", "focus", "locus", "skill")
    SPREAD = {natural: Fraction(ways, 36) for natural, ways in WAYS.items()}

    def row(self, event: Event) -> Sequence[Cell] | None:
        if (result := _result(event)) is None:
            return None
        first, *others = result.sides
        against = others[0].total if others else TARGET
        return (
            _KINDS[event.TOPIC],
            result.purpose,
            *_side_cells(first),
            against,
            first.total - against,
            first.success,
            any(side.critical for side in result.sides),
            result.rule,
            round(float(chance_of(result)), 4) if isinstance(event, DiceRolled) else None,
            result.damage,
            isinstance(event, DiceRolled) and event.result.audience != EVERYONE,
            *(_side_cells(others[0]) if others else [None] * (1 + len(_SIDE))),
        )

    def further_cells(self, event: Event, address: Sequence[Cell]) -> Sequence[Cell]:
        spell = event.spell.value if isinstance(event, SpellCast) else None
        skill = event.skill.value if isinstance(event, AdvancementRolled) else None
        words = (spell.focus, spell.locus) if spell else (None, None)
        return (*address, *words, skill.name if skill else None)

    def figures(self, event: Event) -> Iterator[Figure]:
        """Yield each side's attempt and dice. Of an initiative or an advancement, only the dice."""
        for side in result.sides if (result := _result(event)) else ():
            if not isinstance(event, InitiativeRolled | AdvancementRolled):
                yield attempt_figure((side.actor,), side.success)
            for roll in side.rolls:
                yield roll_figure(side.actor, roll.natural, roll.by == "ledger")

    def expected_of(self, events: Sequence[Event], spell: QuoteName) -> Iterator[Expectation]:
        turn_passes = any(isinstance(event, TurnBegan) for event in events)
        # One line can make several rolls, and `expect` asks about an Actor's latest.
        results = (event.result.value for event in events if isinstance(event, DiceRolled))
        latest = {side.actor: side for result in results if result for side in result.sides}
        for actor, side in latest.items():
            check = f"{spell(actor.name)} check"
            yield Expectation(f"{check} total", side.total)
            yield Expectation(f"{check} {'success' if side.success else 'failure'}")
        for event in events:
            if isinstance(event, ActionSpent) and not turn_passes:
                yield Expectation(f"{spell(event.actor.name)} actions", event.left)

    def expected_on(self, table: TwoD6Table, spell: QuoteName) -> Iterator[Expectation]:
        for actor in table.actors.values():
            name = spell(actor.name)
            if actor.hp is not None:
                yield Expectation(f"{name} hp", actor.hp)
            if actor.out:
                yield Expectation(f"{name} out")
            if actor.scores:
                for kind, numbers in (("score", actor.scores), ("skill", actor.modifiers)):
                    for each in numbers:
                        yield Expectation(f"{name} {kind} {spell(each.name)}", each.value)
            if table.is_fighting(actor):
                yield Expectation(f"{name} actions", table.actions_left(actor))
