"""The four scores, what they add to a roll, and the dice that they are rolled on (G1, G4, G11)."""

from ledger.core.dice import Dice, Formula

SHAPE, AGILITY, MIND, SOUL = SCORES = ("shape", "agility", "mind", "soul")
BOOK_SCORES = range(2, 13)  # the modifiers of the others are a house rule
HP_PER_SHAPE = 2  # G2
BACKGROUND = "background"  # G3: a check may name it


def modifier_of(score: int) -> int:
    if score <= 5:
        return -2 if score <= 3 else -1
    return max(0, (score - 7) // 2)


def least_of(score: str) -> int:
    """Return a score's lowest value. Without Shape there would be no hit points to lose."""
    return 1 if score == SHAPE else 0


def _dice(count: int, sides: int = 6, modifier: int = 0) -> Formula:
    return Formula((Dice(count, sides),), modifier)


CHARACTER_DICE = dict.fromkeys(SCORES, _dice(2))
SIZES = {
    "tiny": {SHAPE: _dice(1, 3), AGILITY: _dice(1)},
    "small": {SHAPE: _dice(1), AGILITY: _dice(1)},
    "medium": {SHAPE: _dice(2), AGILITY: _dice(2)},
    "large": {SHAPE: _dice(3), AGILITY: _dice(2, modifier=2)},
    "very-large": {SHAPE: _dice(4), AGILITY: _dice(2)},
    "massive": {SHAPE: _dice(5), AGILITY: _dice(2, modifier=-2)},
    "colossal": {SHAPE: _dice(6), AGILITY: _dice(2, modifier=-4)},
}
