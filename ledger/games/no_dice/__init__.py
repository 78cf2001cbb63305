"""No-Dice: pools of points, and cards played face down."""
