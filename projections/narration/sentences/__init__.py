"""Sentences for the events that every game shares. Each module registers its own with `tell`."""

from projections.narration.sentences import actors, belongings, corrections, harm, story
from projections.narration.sentences.base import Wording, tell

__all__ = ["Wording", "actors", "belongings", "corrections", "harm", "story", "tell"]
