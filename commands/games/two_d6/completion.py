"""What the 2d6 game adds to completion: scores, skills, gear, and whose turn it is in a combat."""

from msgspec.structs import replace

from commands.entry.completion.vocabulary import Vocabulary
from commands.entry.completion.walk import Place
from ledger.core.draft import Intent
from ledger.games.two_d6.notation.character_verbs import ADVANCING_SKILL, NEW_SKILL
from ledger.games.two_d6.notation.sheet_parts import SCORE
from ledger.games.two_d6.rules.checks import Oppose
from ledger.games.two_d6.rules.combat import EndCombat, Join, Leave
from ledger.games.two_d6.rules.recovery import DecideFate, Treat
from ledger.games.two_d6.rules.rolling import Attempt
from ledger.games.two_d6.rules.skills import Advance
from ledger.games.two_d6.rules.turns import YieldTurn
from ledger.games.two_d6.scores import BACKGROUND, SCORES
from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.games.two_d6.values import Roll
from ledger.notation.grammar import Slot
from ledger.notation.lexer import Word
from ledger.notation.reader import Selection
from projections.disputes.dry_run import is_legal

_NEEDING_SOMEONE = ("act", "attack", "cast", "fate", "treat", "recover", "combat", "join", "leave")
_MISS = (Roll(2), Roll(12))  # no tie, whatever is added


class TwoD6Vocabulary(Vocabulary[TwoD6Table, TwoD6Actor]):
    VERBS_IN_CHOICES = ("check", "act", "recover")
    SUBJECT_KEYWORDS = ("vs", "at")

    def is_open(self, verb: str) -> bool:
        if verb == "next":
            return is_legal(YieldTurn(), self.table)
        if verb in _NEEDING_SOMEONE:
            return self.anyone_can(verb)
        return super().is_open(verb)

    def fits(self, actor: str, place: Place) -> bool:
        found = self.table.actors[actor]
        if place.verb in ("attack", "oppose") and place.keyword in self.SUBJECT_KEYWORDS:
            return self._may_face(self.subjects(place)[0], found, attack=place.verb == "attack")
        if place.verb in ("attack", "cast"):
            return bool(self.choices(actor)["may_attack"])
        if place.verb == "oppose":
            return "check" in self.choices(actor)["verbs"]
        if self._names_subject(place) and (intent := self._gm_intent(place.verb, found)):
            return is_legal(intent, self.table)
        return super().fits(actor, place)

    def _may_face(self, first: TwoD6Actor, second: TwoD6Actor, *, attack: bool) -> bool:
        """Return whether to offer the opponent. Allies can be attacked, but are not offered."""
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
            return bool(self.names(SCORE, place))
        return super().allows(keyword, place)

    def names(self, slot: Slot, place: Place) -> list[str]:
        if slot is not ADVANCING_SKILL:
            return super().names(slot, place)
        return [
            skill.name
            for actor in self.subjects(place)
            for skill in actor.modifiers
            if is_legal(Advance(actor, skill.name, Roll(2)), self.table)
        ]

    def take(self, slot: Slot, word: Word, place: Place) -> Place | None:
        if slot is NEW_SKILL:
            is_clause = not word.quoted and word.text.lower() in (*SCORES, BACKGROUND, "player")
            return None if is_clause else self.with_name(slot, word.text, place)
        taken = super().take(slot, word, place)
        if taken and place.verb == "combat":  # nobody is on both sides
            return replace(taken, subjects=tuple(dict.fromkeys(place.subjects + taken.subjects)))
        return taken
