"""The 2d6 table, its Actors and its combat (C1, G1, G6)."""

from typing import Self

from msgspec.structs import replace

from ledger.core.actor import Actor, Arrival
from ledger.core.contests import Contest
from ledger.core.postings import Transfer
from ledger.core.secrets import ALL
from ledger.core.table import Table
from ledger.core.values import Bonus, Ref
from ledger.errors import Suggestion, WayOut
from ledger.games.two_d6.scores import BACKGROUND, HP_PER_SHAPE, SHAPE, modifier_of
from ledger.games.two_d6.values import HP, Side
from ledger.text import key_of

ACTIONS = 2  # G6: for each Actor, in each Round


def _named(numbers: tuple[Bonus, ...], name: str) -> Bonus | None:
    key = key_of(name)
    return next((each for each in numbers if key_of(each.name) == key), None)


class TwoD6Actor(Actor, kw_only=True, omit_defaults=True):
    SHEET_RULE = "C1"
    ITEM_RULE = "C5"

    modifiers: tuple[Bonus, ...] = ()  # for an Actor with scores, its skills
    scores: tuple[Bonus, ...] = ()  # only a character or a creature has any
    background: str | None = None
    size: str | None = None  # of a creature
    fate: str | None = None  # G7: while it is out
    sidelined: bool = False  # G8: it is out, and failed to recover
    last_check: Side | None = None  # for `expect`
    damage_set_aside: int = 0  # C7: what a lower maximum had no room for

    @property
    def hp(self) -> int | None:
        return self.stats[HP].current if HP in self.stats else None

    @property
    def lasting_hp(self) -> int:
        """The maximum hit points, without temporary raises and lowerings."""
        passing_shape = -self.unadjusted(SHAPE, 0) if self.scores else 0
        return self.unadjusted(HP, self.pool(HP).maximum) - HP_PER_SHAPE * passing_shape

    def score(self, name: str) -> Bonus | None:
        return _named(self.scores, name)

    def modifier(self, name: str) -> Bonus | None:
        return _named(self.modifiers, name)

    @property
    def check_modifiers(self) -> tuple[Bonus, ...]:
        """All on the sheet that a check can name, with what each adds."""
        scores = (Bonus(score.name, modifier_of(score.value)) for score in self.scores)
        return (*scores, *self.modifiers, *([Bonus(BACKGROUND, 0)] if self.background else []))

    def check_modifier(self, name: str) -> Bonus | None:
        return _named(self.check_modifiers, name)

    def named_numbers(self) -> list[str]:
        return [number.name for number in (*self.scores, *self.modifiers)]

    def after_transfer(self, transfer: Transfer) -> Self:
        if transfer.change_to("outside") and transfer.change_to("damage"):
            aside = self.damage_set_aside + transfer.change_to("outside")
        elif transfer.change_to("available") > 0:
            aside = 0  # healing starts from 0 hit points, however great the blow was
        else:
            aside = self.damage_set_aside
        actor = replace(super().after_transfer(transfer), damage_set_aside=max(aside, 0))
        return replace(actor, fate=None, sidelined=False) if actor.hp else actor

    def seen_by(self, viewer: str) -> Self:
        sheet = super().seen_by(viewer)
        if sheet.masked:
            sheet = replace(sheet, damage_set_aside=0, scores=(), background=None, size=None)
        if viewer == ALL or not (sheet.masked or sheet.last_check):
            return sheet
        # The latest check may have been a secret one.
        return replace(sheet, modifiers=() if sheet.masked else self.modifiers, last_check=None)


class TwoD6Arrival(Arrival):
    modifiers: tuple[Bonus, ...] = ()

    def actor(self, ref: Ref) -> TwoD6Actor:
        return replace(TwoD6Actor.arriving(ref, self.player), modifiers=self.modifiers)


class Combat(Contest, kw_only=True):
    SEATING_RULE = "G5"

    first: int = 0  # the side that won the initiative
    acting: int = 0  # the side whose turn it is
    spent: tuple[str, ...] = ()  # an Actor's id for each action that it has taken in this turn
    left: tuple[str, ...] = ()  # they still recover at the end (G8)

    @property
    def kind(self) -> str:
        return "Combat"

    @property
    def members(self) -> tuple[str, ...]:
        return self.sides[0] + self.sides[1]


class TwoD6Table(Table[TwoD6Actor], kw_only=True):
    ACTOR = TwoD6Actor

    combat: Combat | None = None
    set_aside: tuple[Combat, ...] = ()

    @property
    def contest(self) -> Combat | None:
        return self.combat

    def with_contest(self, contest: Combat | None) -> Self:
        return replace(self, combat=contest)

    def round_under_way(self) -> tuple[str, WayOut] | None:
        combat = self.open_combat
        # A side that cannot act loses its turn at once, and so has begun nothing.
        could_act = any(not actor.is_openly_stopped for actor in self.standing(combat.first))
        if not combat.spent and (combat.acting == combat.first or not could_act):
            return None
        way_out = Suggestion("Finish it, passing any turn with {}, or: {}", "next", "end combat")
        return f"Round {combat.round} is under way", way_out

    @property
    def open_combat(self) -> Combat:
        """The open combat, for a caller who knows that there is one."""
        if self.combat is None:
            raise LookupError("no combat is open")
        return self.combat

    def with_combat(self, **changes: object) -> Self:
        return replace(self, combat=replace(self.open_combat, **changes))

    def is_fighting(self, actor: Actor) -> bool:
        return self.combat is not None and self.combat.side_of(actor) is not None

    def side(self, side: int) -> list[TwoD6Actor]:
        """Return a side's members, less any that have retired."""
        return [self.actors[each] for each in self.open_combat.sides[side] if each in self.actors]

    def standing(self, side: int) -> list[TwoD6Actor]:
        """Return a side's members who are not out."""
        return [actor for actor in self.side(side) if not actor.out]

    def combatants(self) -> list[TwoD6Actor]:
        """Return all who are in the combat, in the order of initiative."""
        if self.combat is None:
            return []
        return [*self.side(self.combat.first), *self.side(1 - self.combat.first)]

    @property
    def is_decided(self) -> bool:
        """Whether a side of the open combat has nobody left to fight."""
        return not (self.standing(0) and self.standing(1))

    def actions_left(self, actor: TwoD6Actor) -> int:
        """Return its actions left in this turn. All see this, so a secret condition is ignored."""
        combat = self.combat
        if combat is None or combat.side_of(actor) != combat.acting:
            return 0
        return 0 if actor.out or actor.is_openly_stopped else ACTIONS - combat.spent.count(actor.id)

    def yet_to_act(self) -> list[TwoD6Actor]:
        return [actor for actor in self.combatants() if self.actions_left(actor)]
