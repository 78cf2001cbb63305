"""Action cards and house rules, which are data."""

from collections.abc import Collection

from msgspec.structs import replace

from ledger.core.values import Value

PAUSE = "pause"
SNEAK = "sneak"
OBSERVE = "observe"


class Card(Value):
    """The definition of an Action card."""

    name: str
    relevant: str | None
    secondary: str | None = None
    opposing: str | None = None
    ability: bool = False
    companion: bool = False
    maintainable: bool = False
    area: bool = False
    arms: bool = False
    damage: str | None = None
    heals: str | None = None
    guards: tuple[str, ...] = ()
    hinders: tuple[str, ...] = ()
    countered_by: str | None = None

    @property
    def takes_several_targets(self) -> bool:
        return bool(self.countered_by or self.area or self.guards or self.hinders)  # H5

    @property
    def cards_named(self) -> tuple[str, ...]:
        return (*self.guards, *self.hinders, *filter(None, [self.countered_by]))

    def not_naming(self, cards: Collection[str]) -> "Card":
        """Return the card without any mention of these others."""
        return replace(
            self,
            guards=tuple(name for name in self.guards if name not in cards),
            hinders=tuple(name for name in self.hinders if name not in cards),
            countered_by=None if self.countered_by in cards else self.countered_by,
        )


# Copied into each new campaign. A change here reaches no campaign that already exists.
COMMON_CARDS = (
    Card("climb", "AGI", "STR", "FIT"),
    Card("throw", "AGI", "QUI", "AGI"),
    Card("move", "AGI", "FIT"),
    Card("sneak", "AGI", "QUI", "INT", companion=True, countered_by="observe"),
    Card("observe", "INT", "QUI", maintainable=True),
    Card("strike", "STR", "AGI", "AGI", damage="body"),
    Card("shoot", "AGI", "QUI", "AGI", damage="body"),
    Card("grapple", "STR", "AGI", "STR", maintainable=True),
    Card("dodge", "AGI", "QUI", guards=("strike", "shoot", "throw", "grapple"), maintainable=True),
    Card("block", "STR", "AGI", guards=("strike", "shoot"), maintainable=True),
    Card("arm", "AGI", "QUI", arms=True),
    Card("persuade", "PRE", "QUI", "WIL"),
    Card(PAUSE, None),
)

# The first value of each is the default.
HOUSE_RULES = {
    "turn-order": ("seats", "free"),  # H1
    "ties": ("simultaneous", "reactions-first"),  # R7
    "damage": ("outcome", "ruled"),  # D1
}
