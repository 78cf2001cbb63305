"""Completion and forms for the 2d6 game."""
