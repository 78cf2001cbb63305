"""The 2d6 game's read side."""
