"""An Active Card. It is stored inside events, so its fields are part of the format."""

from typing import Literal

from ledger.core.values import Points, Ref, Value

Face = Literal["up", "veiled", "hidden"]


class ActiveCard(Value):
    """An item or an Action card that lies in play."""

    name: str
    is_item: bool = False
    face: Face = "up"
    maintained: bool = False
    points: tuple[Points, ...] = ()  # the Relevant Stat first
    strength: int | None = None  # as played; without it, the points and the item decide
    phase: int = 0
    targets: tuple[Ref, ...] = ()
    item: str | None = None
    joint: str | None = None  # shared by the cards of one joint Action
    masked: bool = False  # this is one viewer's copy, and the numbers were left out of it

    @property
    def key(self) -> tuple[str, bool]:
        """What tells this card from its Actor's other Active Cards."""
        return self.name, self.is_item

    def as_others_see_it(self) -> "ActiveCard | None":
        """Return the card as all but its owner see it, or None if it is hidden."""
        if self.face == "up":
            return self
        if self.face == "hidden":
            return None
        return ActiveCard(
            self.name, self.is_item, self.face, self.maintained, targets=self.targets, masked=True
        )
