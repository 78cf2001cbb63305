"""Intents that every game shares, each with the rules that decide it."""
