"""Dice formulas and their throws. Stored inside events, so part of the format."""

from collections.abc import Sequence
from itertools import product
from typing import Literal

from ledger.core.values import Value


class Dice(Value):
    """Dice of one kind, such as the `4d6kh3` of `4d6kh3+2`."""

    count: int
    sides: int | Literal["F"]
    keep: int | None = None
    lowest: bool = False  # the lowest are kept, and not the highest
    subtracted: bool = False
    digits: bool = False  # a d66 is two d6, read as tens and units

    def __str__(self) -> str:
        keep = "" if self.keep is None else f"k{'l' if self.lowest else 'h'}{self.keep}"
        return f"{'-' if self.subtracted else '+'}{self.count}d{self.sides}{keep}"

    @property
    def faces(self) -> Sequence[int]:
        if self.digits:
            return [int("".join(each)) for each in product("123456", repeat=len(str(self.sides)))]
        return range(-1, 2) if self.sides == "F" else range(1, self.sides + 1)

    def dropped(self, faces: tuple[int, ...]) -> set[int]:
        """Return the positions of the faces that do not count."""
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.lowest)
        return set(best_first[self.keep or self.count :])

    def total(self, faces: tuple[int, ...]) -> int:
        dropped = self.dropped(faces)
        total = sum(face for place, face in enumerate(faces) if place not in dropped)
        return -total if self.subtracted else total


Faces = tuple[tuple[int, ...], ...]  # for each of a formula's kinds of dice


class Formula(Value):
    dice: tuple[Dice, ...]
    modifier: int = 0

    def __str__(self) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return ("".join(map(str, self.dice)) + modifier).removeprefix("+")

    def total(self, faces: Faces) -> int:
        return self.modifier + sum(d.total(own) for d, own in zip(self.dice, faces, strict=True))

    def bounds(self) -> tuple[int, int]:
        """Return the lowest total and the highest."""
        ends = [[d.total((d.faces[end],) * d.count) for end in (0, -1)] for d in self.dice]
        return self.modifier + sum(map(min, ends)), self.modifier + sum(map(max, ends))


class Throw(Value):
    formula: Formula
    total: int
    faces: Faces = ()  # empty if the dice were thrown at the table, and only the total was typed
