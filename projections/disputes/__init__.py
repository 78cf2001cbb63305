"""Settling an argument: replays, explanations, what-ifs and the disputes themselves."""
