"""No-Dice's read side."""
