"""The 2d6 game: checks against 8, or against another Actor's roll."""
