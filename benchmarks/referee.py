"""A seeded GM, who types an endless No-Dice campaign in the notation."""

import random
from collections.abc import Callable, Iterator

from ledger.campaign import Campaign
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.table import NoDiceTable

HEROES = {"Mira": "Ana", "Tomas": "Bo", "Ilsa": "Cy", "Osric": "Di", "Wren": "Ed", "Zora": "Flo"}
PARTY = ",".join(HEROES)
VILLAINS = [f"Lord{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
_BANDS, _BAND_SIZE = 70, 4
_KINDS = ("Guard", "Bandit", "Cultist", "Raider", "Ghoul")
_BODY = ("STR", "AGI", "FIT")
_NOTES = (
    "The bridge is out, and the ferryman wants double.",
    "A sealed letter names the harbour master. Nobody has opened it yet.",
    "They swear to be back before the new moon, with the bell or without it.",
)


class Referee:
    """It reads the table before each line, so it can take up a campaign at any point."""

    def __init__(self, campaign: Callable[[], Campaign], seed: int) -> None:
        self._campaign = campaign
        self._random = random.Random(seed)

    @property
    def _table(self) -> NoDiceTable:
        table = self._campaign().table
        assert isinstance(table, NoDiceTable)
        return table

    def lines(self) -> Iterator[str]:
        """Record each line before asking for the next."""
        if not self._table.actors:
            yield from self._cast()
        if self._table.hand:
            yield "end hand"
        yield from self._recovery()
        while True:
            yield f'session "Evening {self._table.session + 1}"'
            for _ in range(3):
                yield from self._scene()
                yield from self._hand()
            yield "end session"

    def _chance(self, odds: float) -> bool:
        return self._random.random() < odds

    def _sheet(self, stats: str, lowest: int) -> str:
        return " ".join(f"{s} {self._random.randint(lowest, lowest + 2)}" for s in stats.split())

    def _cast(self) -> Iterator[str]:
        every_stat = "STR AGI FIT REA QUI KNO WIL INT PRE"
        for hero, player in HEROES.items():
            yield f"actor {hero} player {player} {self._sheet(every_stat, 5)}"
        for villain in VILLAINS:
            yield f"actor {villain} {self._sheet(every_stat, 5)}"
        yield "actor Wall environment FIT 6"
        yield f"item {PARTY},{','.join(VILLAINS)} sword strike +3"
        yield f"item {PARTY} mail armor 1"
        yield "item Mira charm armor 1 secret"
        yield f"activate {PARTY} sword"
        yield f"activate {PARTY} mail"
        for _ in range(_BANDS):
            yield from self._new_band()

    def _new_band(self) -> Iterator[str]:
        name = f"{self._random.choice(_KINDS)}{self._campaign().entry}x"
        yield f"actor {name} x{_BAND_SIZE} {self._sheet('STR AGI FIT QUI INT WIL', 3)}"
        yield f"item {name} sword strike +3"

    def _scene(self) -> Iterator[str]:
        yield f'scene "Mile {self._campaign().entry} of the north road"'
        for hero in self._random.sample(list(HEROES), 2):
            yield f"try {hero} climb at Wall"
        yield f'note "{self._random.choice(_NOTES)}"{" secret" if self._chance(0.3) else ""}'

    def _hand(self) -> Iterator[str]:
        band = self._random.choice([group.name for group in self._table.groups.values()])
        yield f"hand {' '.join(HEROES)} {band} {self._random.choice(VILLAINS)}"
        if unarmed := [a.name for a in self._table.seated() if not a.active]:
            yield f"activate {','.join(unarmed)} sword"
        for _ in range(self._random.randint(2, 4)):
            yield from self._round()
        if self._table.hand:
            yield "pass all"
        yield from self._recovery()
        # The fallen make way for new foes, so the table keeps its size for ever.
        yield f"retire {band}"
        yield from self._new_band()

    def _round(self) -> Iterator[str]:
        while waiting := self._table.on_turn():
            yield self._action(waiting[0])
            stands = self._table.entry == self._campaign().entry  # the caller may have undone it
            if self._chance(0.01) and stands:
                yield 'undo "a slip of the finger"'
        if self._table.hand is None:
            return
        address = self._table.address
        yield "reveal"
        blows = [a for a in self._table.seated() for x in a.laid if x.play.card == "strike"]
        if blows and self._chance(0.2):
            yield f'ruling {self._random.choice(blows).name} strike modifier +2 "higher ground"'
        yield "resolve"
        if self._chance(0.02):
            yield f'dispute {address} "I had cover"'
            yield 'settle last rejected "The cart had moved on"'

    def _action(self, actor: NoDiceActor) -> str:
        strength, agility = actor.pool("STR").available, actor.pool("AGI").available
        foes = [a for a in self._table.seated() if bool(a.player) != bool(actor.player)]
        target = self._random.choice([foe for foe in foes if not foe.out] or foes)
        if agility and not actor.active_card("dodge") and self._chance(0.25):
            maintain = " maintain" if self._chance(0.5) else ""
            return f"play {actor.name} dodge AGI {min(agility, 2)}{maintain}"
        if strength and self._chance(0.9):
            bid = self._random.randint(min(strength, 2), min(strength, 5))
            haste = " AGI 1" if agility > 0 and self._chance(0.5) else ""
            return f"play {actor.name} strike STR {bid}{haste} at {target.name} with sword"
        return f"pass {actor.name}"

    def _recovery(self) -> Iterator[str]:
        lasting = [a for a in self._table.actors.values() if a.player or a.name in VILLAINS]
        if dodging := [a.name for a in lasting if a.active_card("dodge")]:
            yield f"drop {','.join(dodging)} dodge"
        if hurt := [a.name for a in lasting if any(a.stats[stat].damage for stat in _BODY)]:
            yield f'heal {",".join(hurt)} body 30 "a night of rest"'
