"""A No-Dice Actor: its sheet, and the cards that lie before it."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from ledger.core.actor import Actor, Arrival
from ledger.core.secrets import ALL, GM
from ledger.core.values import Points, Ref, Taken, Value
from ledger.games.no_dice.stats import GROUPS
from ledger.games.no_dice.values import ActiveCard, Play


class Ability(Value):
    card: str
    level: int
    secret: bool = False


class Laid(Value):
    """A play on the table. Damage can take its points, but not its Strength (D3)."""

    play: Play
    points: tuple[Points, ...]
    revealed: bool = False


class Use(Value):
    """What came of an Actor's latest use of a card, for `expect`."""

    entry: int
    phase: int | None
    difficulty: int | None = None
    outcome: int | None = None
    damage: int = 0


def points_of(stat: str, points: tuple[Points, ...]) -> int:
    return sum(each.points for each in points if each.stat == stat)


class NoDiceActor(Actor, kw_only=True, omit_defaults=True):
    environment: bool = False
    abilities: tuple[Ability, ...] = ()
    soak: dict[str, tuple[str, ...]] = {}
    laid: tuple[Laid, ...] = ()
    active: tuple[ActiveCard, ...] = ()
    uses: dict[str, Use] = {}
    concealed: int = 0  # in one viewer's copy: face-down plays that were left out of `laid`

    @classmethod
    def arriving(cls, ref: Ref, arrival: Arrival) -> Self:
        return replace(super().arriving(ref, arrival), environment=arrival.environment)

    def ability(self, card: str) -> Ability | None:
        return next((ability for ability in self.abilities if ability.card == card), None)

    def active_card(self, name: str | None, *, is_item: bool = False) -> ActiveCard | None:
        return next((c for c in self.active if c.name == name and c.is_item == is_item), None)

    def active_cards(self) -> tuple[ActiveCard, ...]:
        return self.active

    def soak_order(self, group: str) -> tuple[str, ...]:
        return self.soak.get(group, GROUPS[group])

    def bonus(self, item: str | None, card: str) -> int:
        held = self.item(item)
        return held.bonus_to(card) if held else 0

    @property
    def face_down_plays(self) -> int:
        """Lines, not cards: a companion must not show as a second play."""
        return self.concealed + len({laid.play.entry for laid in self.laid if not laid.revealed})

    @property
    def has_played(self) -> bool:
        return bool(self.laid or self.concealed)

    def bid_on(self, stat: str) -> int:
        if not (self.laid or self.active):
            return 0
        return sum(points_of(stat, laid.points) for laid in self.laid) + sum(
            points_of(stat, card.points) for card in self.active
        )

    def is_beaten(self) -> bool:
        for names in GROUPS.values():  # D4
            stats = [self.stats[name] for name in names if name in self.stats]
            if any(stat.maximum for stat in stats) and not any(stat.current for stat in stats):
                return True
        return False

    def take(self, stat: str, points: int) -> Iterator[Taken]:
        points -= self.pool(stat).available
        for source in self._sources(stat):
            if points > 0 and source.points:
                yield replace(source, points=min(points, source.points))
                points -= source.points

    def _sources(self, stat: str) -> Iterator[Taken]:
        """D3's order. All that lies face down comes first, as others count it as available."""
        yield Taken(self.ref, stat, self.stats[stat].unseen, "unseen")
        for face_up in (False, True):
            if face_up:
                yield Taken(self.ref, stat, self.stats[stat].spent, "spent")
            for laid in sorted(self.laid, key=lambda laid: laid.play.maintain):
                if laid.revealed == face_up:
                    on_it, play = points_of(stat, laid.points), laid.play
                    yield Taken(self.ref, stat, on_it, "play", play.card, play.entry)
            for card in self.active:
                if (card.face == "up") == face_up:
                    yield Taken(self.ref, stat, points_of(stat, card.points), "active", card.name)

    def without(self, taken: Taken) -> Self:
        def less(points: tuple[Points, ...]) -> tuple[Points, ...]:
            return tuple(
                Points(p.stat, p.points - taken.points) if p.stat == taken.stat else p
                for p in points
            )

        if taken.place == "play":
            key = (taken.card, taken.entry)
            laid = (
                replace(x, points=less(x.points)) if (x.play.card, x.play.entry) == key else x
                for x in self.laid
            )
            return replace(self, laid=tuple(laid))
        if taken.place == "active":
            active = (
                replace(c, points=less(c.points)) if c.name == taken.card else c
                for c in self.active
            )
            return replace(self, active=tuple(active))
        return self.spending(taken.stat, -taken.points, unseen=taken.place == "unseen")

    def spending(self, name: str, points: int, *, unseen: bool = False) -> Self:
        stat = self.stats[name]
        if unseen:
            return self.with_stat(name, replace(stat, unseen=stat.unseen + points))
        return self.with_stat(name, replace(stat, spent=stat.spent + points))

    def without_active(self, card: ActiveCard, *, spend: bool) -> Self:
        actor = replace(self, active=tuple(other for other in self.active if other != card))
        for each in card.points if spend else ():
            actor = actor.spending(each.stat, each.points, unseen=card.face != "up")
        return actor

    def without_item(self, name: str) -> Self:
        actor = super().without_item(name)
        card = actor.active_card(name, is_item=True)
        return actor.without_active(card, spend=False) if card else actor

    def seen_by(self, viewer: str) -> Self:
        if viewer in (ALL, self.owner) and not self.uses:
            return self
        if viewer in (ALL, self.owner):
            return replace(self, uses={})  # it remembers the GM's secret tries
        sheet = super().seen_by(viewer)
        face_up = {card.name for card in self.active if card.is_item and card.face == "up"}
        return replace(
            sheet,
            stats={n: replace(s, unseen=0) if s.unseen else s for n, s in sheet.stats.items()},
            items=tuple(
                item if item in sheet.items else replace(item, secret=False)
                for item in self.items
                if item in sheet.items or item.name in face_up
            ),
            abilities=tuple(
                a for a in self.abilities if viewer == GM or not (a.secret or sheet.masked)
            ),
            soak={} if sheet.masked else self.soak,
            laid=tuple(laid for laid in self.laid if laid.revealed),
            concealed=self.face_down_plays,
            active=tuple(_as_seen(card) for card in self.active if card.face != "hidden"),
            uses={},
        )


def _as_seen(card: ActiveCard) -> ActiveCard:
    if card.face == "up":
        return card
    return ActiveCard(
        card.name, card.is_item, card.face, card.maintained, targets=card.targets, masked=True
    )
