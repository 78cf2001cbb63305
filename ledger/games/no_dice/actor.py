"""A No-Dice Actor: its sheet, and the cards that lie before it."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from ledger.core.actor import Actor, Arrival, PointsAt
from ledger.core.postings import FACE_UP, ON_PLAYS, Place, Transfer
from ledger.core.secrets import ALL, GM
from ledger.core.values import Item, Points, Ref, Value, less
from ledger.games.no_dice.stats import GROUPS
from ledger.games.no_dice.values import Play


class Ability(Value):
    card: str
    level: int
    secret: bool = False


class LaidPlay(Value):
    """A play on the table. Damage can take its points, but not its Strength (D3)."""

    play: Play
    points: tuple[Points, ...]
    revealed: bool = False
    owed: tuple[Points, ...] = ()  # of its bid, what a Pause has yet to pay for (S3)

    def with_points_added(self, stat: str, added: int) -> Self:
        """Return it with more points, which pay what it owes, or with fewer."""
        owed = less(self.owed, stat, added) if added > 0 else self.owed
        return replace(self, points=less(self.points, stat, -added), owed=owed)

    def points_by_place(self) -> Iterator[PointsAt]:
        place: Place = "face-up-play" if self.revealed else "face-down-play"
        for each in self.points:
            yield PointsAt(each.stat, each.points, place, self.play.card, self.play.entry)


class CardUse(Value):
    """The result of an Actor's latest use of a card, for `expect`."""

    entry: int
    phase: int | None
    difficulty: int | None = None
    outcome: int | None = None
    damage: int = 0


class NoDiceActor(Actor, kw_only=True, omit_defaults=True):
    SHEET_RULE = ITEM_RULE = "P4"

    environment: bool = False
    abilities: tuple[Ability, ...] = ()
    soak: dict[str, tuple[str, ...]] = {}
    laid: tuple[LaidPlay, ...] = ()
    uses: dict[str, CardUse] = {}
    masked_plays: int = 0  # in one viewer's copy: face-down plays that were left out of `laid`
    masked_exhausted: bool = False  # in one viewer's copy: what the missing sheet would show

    def ability(self, card: str) -> Ability | None:
        return next((ability for ability in self.abilities if ability.card == card), None)

    def cards_held(self) -> set[str]:
        """Return its Abilities, the cards that its items improve, and those before it."""
        return {
            *(ability.card for ability in self.abilities),
            *(bonus.name for item in self.items for bonus in item.bonuses),
            *(laid.play.card for laid in self.laid),
            *(card.name for card in self.active if not card.is_item),
        }

    def with_item_renamed(self, old: str, new: str) -> Self:
        laid = (
            replace(each, play=replace(each.play, item=new)) if each.play.item == old else each
            for each in self.laid
        )
        return replace(super().with_item_renamed(old, new), laid=tuple(laid))

    def bare_sheet(self) -> Self:
        # Postgres keeps no order of keys, so the event's copy must have the one that it gives back.
        return replace(super().bare_sheet(), uses={}, soak=dict(sorted(self.soak.items())))

    def soak_order(self, group: str) -> tuple[str, ...]:
        """Return the order in which damage fills a group's Stats (D2)."""
        return self.soak.get(group, GROUPS[group])

    def bonus(self, item: str | None, card: str) -> int:
        held = self.item(item)
        return held.bonus_to(card) if held else 0

    @property
    def face_down_plays(self) -> int:
        """How many plays it has face down. A card and its companion count as one."""
        return self.masked_plays + len({laid.play.entry for laid in self.laid if not laid.revealed})

    @property
    def has_played(self) -> bool:
        return bool(self.laid or self.masked_plays)

    @property
    def takes_turns(self) -> bool:
        """Whether it waits for its turn. Others act at any time before the reveal (H1, H17)."""
        return not (self.environment or self.concealed)

    @property
    def is_exhausted(self) -> bool:
        """Whether it visibly has no point to bid. Face-down points look available (H15)."""
        if self.masked:
            return self.masked_exhausted
        return not any(
            stat.current - stat.spent > sum(h.points for h in self.bids(name) if h.place in FACE_UP)
            for name, stat in self.stats.items()
        )

    def open_targets(self) -> Iterator[Ref]:
        yield from super().open_targets()
        for play in (laid.play for laid in self.laid if laid.revealed):
            yield from filter(None, (*play.targets, play.helping))

    def secrets(self) -> list[str]:
        return [*super().secrets(), *(each.card for each in self.abilities if each.secret)]

    def bids(self, stat: str) -> Iterator[PointsAt]:
        for laid in self.laid:
            yield from (portion for portion in laid.points_by_place() if portion.stat == stat)
        yield from super().bids(stat)

    def after_transfer(self, transfer: Transfer) -> Self:
        actor = super().after_transfer(transfer)
        if not (added := transfer.change_to(*ON_PLAYS)):
            return actor
        laid = (
            each.with_points_added(transfer.stat, added)
            if (each.play.card, each.play.entry) == (transfer.card, transfer.entry)
            else each
            for each in self.laid
        )
        return replace(actor, laid=tuple(laid))

    def is_beaten(self) -> bool:
        for names in GROUPS.values():  # D4
            stats = [self.stats[name] for name in names if name in self.stats]
            if any(stat.maximum for stat in stats) and not any(stat.current for stat in stats):
                return True
        return False

    def _with_those_face_up(self, seen: tuple[Item, ...]) -> tuple[Item, ...]:
        """Return the items seen on the sheet, and any others that lie face up."""
        face_up = {card.name for card in self.active if card.is_item and card.face == "up"}
        if not face_up or len(seen) == len(self.items):
            return seen
        on_sheet = {item.name for item in seen}
        return tuple(
            item if item.name in on_sheet else replace(item, secret=False)
            for item in self.items
            if item.name in on_sheet or item.name in face_up
        )

    def seen_by(self, viewer: str) -> Self:
        sheet = super().seen_by(viewer)
        if viewer in (ALL, self.owner):
            # `uses` remembers the GM's secret tries.
            return replace(sheet, uses={}) if self.uses else sheet
        return replace(
            sheet,
            items=self._with_those_face_up(sheet.items),
            abilities=tuple(
                a for a in self.abilities if viewer == GM or not (a.secret or sheet.masked)
            ),
            soak={} if sheet.masked else self.soak,
            laid=tuple(laid for laid in self.laid if laid.revealed),
            masked_plays=self.face_down_plays,
            masked_exhausted=sheet.masked and self.is_exhausted,
            uses={},
        )


class NoDiceArrival(Arrival):
    """New No-Dice Actors, who may be part of the environment."""

    environment: bool = False

    def actor(self, ref: Ref) -> NoDiceActor:
        return replace(NoDiceActor.arriving(ref, self.player), environment=self.environment)
