"""The JSON of `status` and `sheet`. Each game adds fields, and the docstrings go into OpenAPI."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, UnsetType

from ledger.core.active_card import Face
from ledger.core.actor import Pool
from ledger.core.conditions import Adjustment, Until
from ledger.core.values import Item, Value


class AccountStatus(Value):
    """A counter or a clock."""

    name: str
    value: int
    maximum: int | None
    secret: bool


class ConditionStatus(Value):
    name: str
    modifiers: dict[str, int]
    no_action: bool
    rounds_left: int | None
    until: Until | None
    secret: bool
    description: str


class DescriptionStatus(Value):
    text: str
    secret: bool


class ItemStatus(Item, kw_only=True):
    quantity: int


class ActiveCardStatus(Value):
    """An Active Card. Its figures are absent where the viewer may not see them."""

    card: str
    kind: Literal["card", "item"]
    face: Face
    maintained: bool
    targets: list[str]
    description: str
    armor: int | UnsetType = UNSET  # this and the next two are an item's
    bonuses: dict[str, int] | UnsetType = UNSET
    broken: bool | UnsetType = UNSET
    points: dict[str, int] | UnsetType = UNSET  # this and the next two are a card's
    strength: int | UnsetType | None = UNSET
    item: str | UnsetType | None = UNSET


class ActorStatus(Value, kw_only=True):
    """An Actor. The GM's have no `player`. A sheet that the viewer may not see is absent."""

    id: str
    name: str
    player: str | None
    known: bool
    concealed: bool
    ally: bool
    out: bool
    dead: bool
    pools: dict[str, Pool] | UnsetType = UNSET
    items: list[ItemStatus] | UnsetType = UNSET
    counters: list[AccountStatus] | UnsetType = UNSET
    adjustments: tuple[Adjustment, ...] | UnsetType = UNSET
    conditions: list[ConditionStatus]
    descriptions: list[DescriptionStatus]
    active: Sequence[ActiveCardStatus] = ()


class HandStatus(Value):
    """The open Hand or Sequence. `timeline` is the Phase that a Sequence has reached."""

    kind: str
    address: str | None
    round: int
    timeline: int | None
    revealed: bool
    seats: list[str]
    waiting_for: list[str]
    on_turn: list[str]
    passed: list[str]
    rulings: list[str]


class SetAsideStatus(Value):
    """An open Hand, Sequence or combat that waits for a `cut`. `address` is its Round's."""

    kind: str
    title: str
    address: str
    round: int
    seats: list[str]


class SessionStatus(Value):
    number: int
    title: str | None


class GroupStatus(Value):
    name: str
    members: list[str]


class Status(Value, kw_only=True):
    """The table as one viewer sees it. The opaque `turn` changes with a Round, cut or undo."""

    campaign: str
    system: str
    viewer: str
    entry: int
    turn: str
    session: SessionStatus | None
    scene: str | None
    hand: HandStatus | None = None
    set_aside: list[SetAsideStatus]
    next: str | None
    clocks: list[AccountStatus]
    open_disputes: list[int]
    players: list[str]
    groups: list[GroupStatus]
    actors: Sequence[ActorStatus]
    stashes: Sequence[ActorStatus]  # they have only counters, items and descriptions
