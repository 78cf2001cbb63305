"""Completion and forms for No-Dice."""
