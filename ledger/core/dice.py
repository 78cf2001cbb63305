"""Dice formulas and their throws. Stored inside events, so part of the format."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Literal

from ledger.core.values import Value

MOST_EXPLOSIONS = 100  # of one kind of dice. Recorded faces are read by it, so it cannot change


class Dice(Value):
    """Dice of one kind, such as the `4d6kh3` of `4d6kh3+2`."""

    count: int
    sides: int | Literal["F"]
    keep: int | None = None
    lowest: bool = False  # the lowest are kept, and not the highest
    subtracted: bool = False
    digits: bool = False  # a d66 is two d6, read as tens and units
    explodes: bool = False  # each highest face adds another die
    success: int | None = None  # the dice that show at least this are counted, and not added up

    def __str__(self) -> str:
        keep = "" if self.keep is None else f"k{'l' if self.lowest else 'h'}{self.keep}"
        ending = ("!" if self.explodes else "") + (f">={self.success}" if self.success else "")
        return f"{'-' if self.subtracted else '+'}{self.count}d{self.sides}{keep}{ending}"

    @property
    def faces(self) -> Sequence[int]:
        if self.digits:
            return [int("".join(each)) for each in product("123456", repeat=len(str(self.sides)))]
        return range(-1, 2) if self.sides == "F" else range(1, self.sides + 1)

    def fall(self, next_face: Callable[[], int]) -> tuple[int, ...]:
        """Return the faces of one throw, and after them those of the dice that explosions add."""
        faces = [next_face() for _ in range(self.count)]
        for face in faces if self.explodes else ():  # which grows as it is read
            if face == self.sides and len(faces) < self.count + MOST_EXPLOSIONS:
                faces.append(next_face())
        return tuple(faces)

    def dropped(self, faces: tuple[int, ...]) -> set[int]:
        """Return the positions of the faces that do not count."""
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.lowest)
        return set(best_first[self.keep or len(faces) :])

    def total(self, faces: tuple[int, ...]) -> int:
        dropped = self.dropped(faces)
        kept = [face for place, face in enumerate(faces) if place not in dropped]
        total = sum(face >= self.success for face in kept) if self.success else sum(kept)
        return -total if self.subtracted else total

    def extremes(self) -> tuple[int, int]:
        """Return the totals when every die shows its lowest face, and its highest."""
        lowest, highest = self.faces[0], self.faces[-1]
        return self.total(self.fall(lambda: lowest)), self.total(self.fall(lambda: highest))


Faces = tuple[tuple[int, ...], ...]  # for each of a formula's kinds of dice


class Formula(Value):
    dice: tuple[Dice, ...]
    modifier: int = 0

    def __str__(self) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return ("".join(map(str, self.dice)) + modifier).removeprefix("+")

    @property
    def counts_successes(self) -> bool:
        return any(dice.success for dice in self.dice)

    def total(self, faces: Faces) -> int:
        return self.modifier + sum(d.total(own) for d, own in zip(self.dice, faces, strict=True))

    def bounds(self) -> tuple[int, int]:
        """Return the lowest total and the highest."""
        ends = [dice.extremes() for dice in self.dice]
        return self.modifier + sum(map(min, ends)), self.modifier + sum(map(max, ends))


class Throw(Value):
    formula: Formula
    total: int
    faces: Faces = ()  # empty if the dice were thrown at the table, and only the total was typed
