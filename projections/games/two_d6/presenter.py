"""The 2d6 game in `status` and `sheet`."""

from collections.abc import Sequence
from typing import TypedDict

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from ledger.core.draft import LATEST_RULES, Intent
from ledger.core.values import Value
from ledger.games.two_d6.events import checks
from ledger.games.two_d6.events.combat import TurnBegan, TurnYielded
from ledger.games.two_d6.rules.checks import FOCI, LOCI, CastSpell, Check, magical_skill
from ledger.games.two_d6.rules.recovery import Recover
from ledger.games.two_d6.rules.rolling import UNSKILLED, Attempt
from ledger.games.two_d6.rules.turns import Act, may_attack
from ledger.games.two_d6.scores import modifier_of
from ledger.games.two_d6.table import ACTIONS, TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import Roll, Spell
from ledger.notation.lexer import Word
from ledger.text import counted, join_words
from projections.disputes.dry_run import is_legal
from projections.games.two_d6 import words
from projections.games.two_d6.odds import ROLL_VERBS, odds
from projections.narration.document import Fact
from projections.narration.lines import Json, Line, Page, few_names, names, quoted
from projections.queries.presenter import Button, Presenter, Turns
from projections.queries.status_types import ActorStatus, Status

_ANY_ROLL = Roll(7)


class CombatStatus(Value):
    """The open combat. The side that won the initiative comes first."""

    address: str | None
    round: int
    sides: list[list[str]]
    acting_side: int
    actions_left: dict[str, int]
    decided: bool


class ScoreStatus(Value):
    score: int
    modifier: int


class TwoD6ActorStatus(ActorStatus, kw_only=True):
    """An Actor. What the viewer may not see of its sheet is absent."""

    fate: str | None
    sidelined: bool
    modifiers: dict[str, int] | UnsetType = UNSET
    scores: dict[str, ScoreStatus] | UnsetType = UNSET
    background: str | UnsetType | None = UNSET
    size: str | UnsetType | None = UNSET
    hp: int | UnsetType = UNSET


class TwoD6Status(Status, kw_only=True):
    """A 2d6 table as one viewer sees it."""

    actors: Sequence[TwoD6ActorStatus]
    house_rules: dict[str, str]
    combat: CombatStatus | None = None


class TwoD6Choices(TypedDict):
    """The `verbs` that a 2d6 player may send, and whether the GM `may_attack` for them."""

    verbs: list[str]
    modifiers: dict[str, int]
    items: list[str]
    may_attack: bool
    foes: list[str]


def _who_may_act(table: TwoD6Table) -> str:
    """List who may still act: `Zephyr (1 action) and Orc1-3 (2 actions each)`."""
    parts = []
    for left in range(1, ACTIONS + 1):
        if who := [actor for actor in table.yet_to_act() if table.actions_left(actor) == left]:
            each = " each" if len(who) > 1 else ""
            parts.append(f"{few_names(who)} ({counted(left, 'action')}{each})")
    return join_words(parts)


class TwoD6Presenter(Presenter[TwoD6Table, TwoD6Actor]):
    STATUS = TwoD6Status
    CHOICES = TwoD6Choices
    DECISIVE = (
        *(checks.CheckRolled, checks.OppositionRolled, checks.AttackRolled),
        *(checks.RecoveryRolled, checks.AdvancementRolled, checks.SpellCast),
    )
    ON_THE_TABLE = (TurnBegan, TurnYielded)
    ODDS_VERBS = ROLL_VERBS
    TABLE_LINES = ("next", "end combat")
    PLACES = ("available", "damage")

    def status(self, shared: Status, table: TwoD6Table) -> Status:
        if (combat := table.combat) is None:
            return TwoD6Status(**asdict(shared), house_rules=table.house_rules)
        sides = (combat.first, 1 - combat.first)
        open_combat = CombatStatus(
            address=table.address,
            round=combat.round,
            sides=[[actor.name for actor in table.side(side)] for side in sides],
            acting_side=sides.index(combat.acting),
            actions_left={actor.name: table.actions_left(actor) for actor in table.yet_to_act()},
            decided=table.is_decided,
        )
        return TwoD6Status(**asdict(shared), house_rules=table.house_rules, combat=open_combat)

    def actor_status(
        self, shared: ActorStatus, actor: TwoD6Actor, table: TwoD6Table
    ) -> ActorStatus:
        hp = UNSET if actor.hp is None else actor.hp
        status = TwoD6ActorStatus(
            **asdict(shared), fate=actor.fate, sidelined=actor.sidelined, hp=hp
        )
        if actor.masked:
            return status
        return replace(
            status,
            modifiers={modifier.name: modifier.value for modifier in actor.modifiers},
            scores={s.name: ScoreStatus(s.value, modifier_of(s.value)) for s in actor.scores},
            background=actor.background,
            size=actor.size,
        )

    def situation(self, table: TwoD6Table) -> list[Line]:
        if (combat := table.combat) is None:
            return []
        lines = [
            Line(f"Combat {combat.address}, Round {combat.round} ({table.address}).", "notice")
        ]
        for lead, side in (("  First:  ", combat.first), ("  Second: ", 1 - combat.first)):
            turn = ", whose turn it is" if side == combat.acting else ""
            lines.append(Line((names(table.side(side)) or "nobody") + turn, lead=lead))
        return lines

    def in_play(self, table: TwoD6Table) -> list[TwoD6Actor]:
        return table.combatants()

    def on_turn(self, table: TwoD6Table) -> list[TwoD6Actor]:
        return [] if table.combat is None or table.is_decided else table.yet_to_act()

    def stuck(self, table: TwoD6Table) -> list[TwoD6Actor]:
        return [actor for actor in self.on_turn(table) if actor.stopped_by]

    def heading(self, table: TwoD6Table) -> str:
        return f"Combat, Round {table.combat.round}" if table.combat else super().heading(table)

    def table_buttons(self, table: TwoD6Table) -> list[Button]:
        if table.combat is None:
            return []
        ending = Button("End combat", "end combat")
        return [ending] if table.is_decided else [ending, Button("Pass the turn", "next")]

    def badge(self, actor: TwoD6Actor, table: TwoD6Table, turns: Turns) -> tuple[str, str]:
        style, text = super().badge(actor, table, turns)
        is_decided = table.is_fighting(actor) and table.is_decided and not actor.out
        return style, "" if is_decided else ", ".join(self.standing(actor, table)) or text

    def standing(self, actor: TwoD6Actor, table: TwoD6Table) -> list[str]:
        if actor.sidelined:
            return ["retired from the action"]
        if table.combat is None or actor.out or table.combat.side_of(actor) is None:
            return super().standing(actor, table)
        if left := table.actions_left(actor):
            return [f"{counted(left, 'action')} left"]
        return [
            "no action left" if table.combat.side_of(actor) == table.combat.acting else "waiting"
        ]

    def next_step(self, table: TwoD6Table) -> str | None:
        if table.combat is None:
            return super().next_step(table)
        if table.is_decided:
            has_victors = bool(table.standing(0) or table.standing(1))
            fallen = [a for side in (0, 1) if not table.standing(side) for a in table.side(side)]
            if has_victors and (undecided := [actor for actor in fallen if not actor.fate]):
                return f"the fate of {few_names(undecided)}, and end combat."
            return "end combat."
        if (stuck := self.stuck(table)) and stuck == table.yet_to_act():
            return f"{few_names(stuck)} cannot act, so pass the turn with next."
        if told := _who_may_act(table):
            return f"{told} to act."
        return "nobody can act, so pass the turn with next."

    def status_bar(self, table: TwoD6Table) -> list[str]:
        if (combat := table.combat) is None:
            return []
        step = f"next: {self.next_step(table)}".removesuffix(".")
        return [f"Round {combat.round} ({table.address})", step]

    def choices(
        self, actor: TwoD6Actor, table: TwoD6Table, group: Sequence[TwoD6Actor] = ()
    ) -> Json:
        attempt = Attempt(actor)
        tried: dict[str, Intent] = {
            "check": Check(attempt, _ANY_ROLL, None, secret=True),
            "act": Act(actor, "move"),
            "recover": Recover(actor, _ANY_ROLL),
        }
        # The line takes anyone, but few would wish to try.
        if magical_skill(actor, LATEST_RULES) != UNSKILLED:
            tried["cast"] = CastSpell(
                attempt, Spell(FOCI[0], LOCI[0]), _ANY_ROLL, None, secret=True
            )
        side = table.combat.side_of(actor) if table.combat else None
        return {
            "verbs": [verb for verb, intent in tried.items() if is_legal(intent, table)],
            "modifiers": {each.name: each.value for each in (*actor.check_modifiers, UNSKILLED)},
            "items": [item.name for item in actor.items if not item.broken],
            "may_attack": may_attack(table, actor),
            "foes": [] if side is None else [foe.name for foe in table.standing(1 - side)],
        }

    def skills(self, actor: TwoD6Actor) -> list[Fact]:
        scores = tuple(words.describe_score(each.name, each.value) for each in actor.scores)
        modifiers = tuple(words.describe_modifiers(actor.modifiers))
        return [
            Fact("Scores", scores, "  "),
            Fact("Skills" if scores else "Modifiers", modifiers, ", "),
        ]

    def state(self, actor: TwoD6Actor, table: TwoD6Table) -> list[Fact]:
        return [Fact("Fate", (quoted(actor.fate),), style="notice")] if actor.fate else []

    def traits(self, actor: TwoD6Actor) -> list[Fact]:
        return [
            Fact("Size", (actor.size,) if actor.size else ()),
            Fact("Background", (quoted(actor.background),) if actor.background else ()),
        ]

    def odds(self, table: TwoD6Table, line: list[Word]) -> Page:
        return odds(table, line)
