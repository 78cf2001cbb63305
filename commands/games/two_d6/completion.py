"""What the 2d6 game adds to completion: scores, skills, gear, and whose turn it is in a combat."""

import re

from msgspec.structs import replace

from commands.entry.completion.vocabulary import Vocabulary
from commands.entry.completion.walk import Place
from ledger.core.draft import Intent
from ledger.games.two_d6.rules.checks import Oppose
from ledger.games.two_d6.rules.combat import EndCombat, Join, Leave
from ledger.games.two_d6.rules.recovery import DecideFate, Treat
from ledger.games.two_d6.rules.rolling import Attempt
from ledger.games.two_d6.rules.skills import Advance
from ledger.games.two_d6.rules.turns import YieldTurn, refusal_if_out
from ledger.games.two_d6.scores import BACKGROUND, SCORES
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import Roll
from ledger.notation.lexer import Word
from ledger.notation.reader import Selection
from projections.disputes.dry_run import is_legal

_MAKING = ("character", "creature")
_COSTING = ("act", "attack", "cast")  # an action, in a combat
_FOR_THE_FALLEN = ("fate", "treat", "recover")
_NEEDING_SOMEONE = (*_COSTING, *_FOR_THE_FALLEN, "combat", "join", "leave")
_DICE = re.compile(r"[0-9]*d[0-9]\S*", re.IGNORECASE)
_MISS = (Roll(2), Roll(12))  # no tie, whatever is added


class TwoD6Vocabulary(Vocabulary[TwoD6Table, TwoD6Actor]):
    CHOSEN = ("check", "act", "recover")
    NUMBERS = (*Vocabulary.NUMBERS, "R")
    NEW_SUBJECT = ("vs",)

    def is_open(self, verb: str) -> bool:
        if verb == "next":
            return is_legal(YieldTurn(), self.table)
        if verb in _NEEDING_SOMEONE:
            return any(self._people_for("ACTOR", Place(verb), ""))
        return super().is_open(verb)

    def could(self, actor: str, place: Place) -> bool:
        table, found = self.table, self.table.actors[actor]
        if place.verb in _FOR_THE_FALLEN:
            return found.out
        if place.verb == "combat":
            is_free = actor not in place.subjects and table.combat is None
            return is_free and refusal_if_out(found) is None
        if place.verb == "join":
            is_ally = place.keyword == "with"
            return table.combat is not None and table.is_fighting(found) == is_ally
        if place.verb == "leave" or (place.verb in _COSTING and table.combat):
            return table.is_fighting(found)
        return super().could(actor, place)

    def fits(self, actor: str, place: Place) -> bool:
        found = self.table.actors[actor]
        if place.verb in ("attack", "oppose") and place.keyword == "vs":
            return self._may_face(self.subjects(place)[0], found, attack=place.verb == "attack")
        if place.verb in ("attack", "cast"):
            return self.is_viewers(actor) and bool(self.choices(actor)["may_attack"])
        if place.verb == "oppose":
            return "check" in self.choices(actor)["verbs"]
        if self._names_subject(place) and (intent := self._gm_intent(place.verb, found)):
            return is_legal(intent, self.table)
        return super().fits(actor, place)

    def _may_face(self, first: TwoD6Actor, second: TwoD6Actor, *, attack: bool) -> bool:
        """The rules let one attack an ally, but that is seldom meant."""
        if attack and self.table.is_fighting(first):
            return second.name in self.choices(first.id)["foes"]
        facing = Oppose(Attempt(first), Attempt(second), (_MISS,), None, False, attack)
        return is_legal(facing, self.table)

    def _gm_intent(self, verb: str, actor: TwoD6Actor) -> Intent | None:
        who = Selection((actor,), frozenset({actor.id}))
        intents: dict[str, Intent] = {
            "fate": DecideFate(who, ""),
            "treat": Treat(who),
            "join": Join(who, next(iter(self.table.combatants()), None)),
            "leave": Leave(who),
        }
        return intents.get(verb)

    def allows(self, keyword: str, place: Place) -> bool:
        if (place.verb, keyword) == ("end", "combat"):
            return is_legal(EndCombat(), self.table)
        if (place.verb, keyword) == ("join", "with"):
            return bool(self.table.combatants())
        if (place.verb, keyword) == ("set", BACKGROUND):
            return bool(self.names("SCORE", place))
        return super().allows(keyword, place)

    def names(self, slot: str, place: Place) -> list[str]:
        subjects = self.subjects(place)
        if (slot, place.verb) == ("SKILL", "combat"):
            return list(dict.fromkeys(each.name for a in subjects for each in a.modifiers))
        if slot == "ITEM" and place.keyword == "with" and subjects:
            return list(self.choices(place.subjects[0])["items"])
        if slot == "SCORE" or (slot, place.keyword) == ("NAME", "score"):
            return [score.name for actor in subjects for score in actor.scores]
        if (slot, place.verb) == ("MODIFIER", "set") or (slot, place.keyword) == ("NAME", "skill"):
            return [each.name for actor in subjects for each in actor.modifiers]
        if slot == "MODIFIER" and place.verb in ("raise", "lower"):
            return [name for actor in subjects for name in actor.named_numbers()]
        if slot == "MODIFIER" and subjects:
            return list(self.choices(place.subjects[0])["modifiers"])
        return self._skills(subjects) if slot == "SKILL" else super().names(slot, place)

    def _skills(self, advancing: list[TwoD6Actor]) -> list[str]:
        """Those that can advance. For a new sheet, those that other sheets have."""
        if advancing:
            skills = (skill.name for skill in advancing[0].modifiers)
            return [s for s in skills if is_legal(Advance(advancing[0], s, Roll(2)), self.table)]
        known = (skill.name for actor in self.shown.actors.values() for skill in actor.modifiers)
        return [name for name in dict.fromkeys(known) if name.lower() not in SCORES]

    def take(self, slot: str, word: Word, place: Place) -> Place | None:
        if slot == "MODIFIER" and place.verb in ("actor", "set"):  # it may be a new one
            return place
        if slot == "SKILL" and place.verb != "combat":
            is_clause = not word.quoted and word.text.lower() in (*SCORES, BACKGROUND, "player")
            return None if is_clause else self.with_name(slot, word.text, place)
        if slot == "N" and place.verb in _MAKING and _DICE.fullmatch(word.text):
            return place
        taken = super().take(slot, word, place)
        if taken and place.verb == "combat":  # nobody is on both sides
            return replace(taken, subjects=tuple(dict.fromkeys(place.subjects + taken.subjects)))
        return taken
