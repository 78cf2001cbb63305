"""Making characters and creatures (G2 to G4, G11)."""

from collections.abc import Iterator, Mapping

from ledger.core.dice import Formula, Throw
from ledger.core.draft import Draft
from ledger.core.journal import Journal
from ledger.core.rules.actors import AddActors
from ledger.core.rules.rolls import spell_faces, throw
from ledger.core.secrets import Sealed
from ledger.core.values import Bonus
from ledger.errors import TypingHint
from ledger.games.two_d6.events.characters import ActorScores, NewSheets, ScoresGiven
from ledger.games.two_d6.rules.skills import check_level, refusal_if_over_total
from ledger.games.two_d6.scores import BOOK_SCORES, HP_PER_SHAPE, MIND, SHAPE
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import HP, Score
from ledger.text import counted, join_words

_POINTS, _SKILL_POINTS, _SKILLS, _HIGHEST_NEW_SKILL = 30, 6, 3, 3  # G4


class AddCharacters(AddActors, kw_only=True):
    """Adds characters, or creatures if there is a size. The `sheet`'s modifiers are skills."""

    scores: Mapping[str, int | Formula]
    skills: tuple[Bonus, ...]
    size: str | None = None
    background: str | None = None
    hp: int | None = None  # if it is not to be twice Shape
    throws: tuple[Throw, ...] = ()  # as a file says that the ledger rolled them

    def decide(self, draft: Draft) -> None:
        if not self.is_copy:
            for skill in self.skills:
                check_level(skill)
        before = set(draft.table.actors)
        super().decide(draft)
        actors = [actor for actor in draft.table.actors.values() if actor.id not in before]
        recorded, journal = iter(self.throws), Journal[TwoD6Actor]()
        sheets = tuple(self._scored(draft, actor, recorded) for actor in actors)
        for actor, sheet in zip(actors, sheets, strict=True):
            journal.add_points(actor, HP, sheet.hp, "G2")
        making = Sealed(NewSheets(sheets, self.background, self.size), actors[0].sheet_audience())
        draft.emit(ScoresGiven(making, postings=journal.postings()))
        if throws := [s.throw for sheet in sheets for s in sheet.scores if s.throw]:
            draft.line_ending += ["roll", *(spell_faces(each.faces) for each in throws)]
        if not self.is_copy:
            self._check_mind(draft, sheets)
            self._remark_on_departures(draft)

    def _scored(self, draft: Draft, actor: TwoD6Actor, recorded: Iterator[Throw]) -> ActorScores:
        scores = {}
        for name, given in self.scores.items():
            if isinstance(given, Formula):
                thrown = next(recorded, None) or throw(draft, given)
                scores[name] = Score(name, max(1, thrown.total), thrown)  # G11
            else:
                scores[name] = Score(name, given)
        hp = self.hp or HP_PER_SHAPE * scores[SHAPE].value
        return ActorScores(actor.ref, tuple(scores.values()), hp)

    def _check_mind(self, draft: Draft, sheets: tuple[ActorScores, ...]) -> None:
        """Refuse more skills than a typed Mind allows.

        A rolled one only gets a remark, or typing the line again would be a free second roll.
        """
        levels = sum(skill.value for skill in self.skills)
        for sheet in sheets:
            for mind in (score for score in sheet.scores if score.name == MIND):
                if refusal := refusal_if_over_total(sheet.actor.name, levels, mind.value):
                    if mind.throw is None:
                        raise refusal
                    draft.remark(TypingHint(refusal.message, on_page=refusal.uncited_cause))

    def _remark_on_departures(self, draft: Draft) -> None:
        """Remark on whatever the sheet does differently from the book (G2, G4)."""
        shape = self.scores[SHAPE]
        if self.hp and not (isinstance(shape, int) and self.hp == HP_PER_SHAPE * shape):
            told = "the hit points would be twice Shape"
            typed = f"Without `hp {self.hp}`, {told} (G2)."
            draft.remark(TypingHint(typed, on_page=f"By the book, {told}."))
        if self.size is None and (found := [*self._odd_scores(), *self._odd_skills()]):
            told = f"{'; and '.join(found)}. It is recorded as typed."
            draft.remark(TypingHint(f"By the book (G4), {told}", on_page=f"By the book, {told}"))

    def _odd_scores(self) -> Iterator[str]:
        typed = {name: score for name, score in self.scores.items() if isinstance(score, int)}
        if odd := [f"{name} {score}" for name, score in typed.items() if score not in BOOK_SCORES]:
            yield f"a score is 2 to 12, unlike {join_words(odd)}"
        elif len(typed) == len(self.scores) and (total := sum(typed.values())) != _POINTS:
            yield f"scores that were not rolled share {_POINTS} points, and these have {total}"

    def _odd_skills(self) -> Iterator[str]:
        levels = [skill.value for skill in self.skills if skill.value]
        if (sum(levels), len(levels)) != (_SKILL_POINTS, _SKILLS):
            has = f"{sum(levels)} in {counted(len(levels), 'skill')}" if levels else "none"
            yield f"{_SKILLS} skills share {_SKILL_POINTS} points, and this sheet has {has}"
        if high := [skill.name for skill in self.skills if skill.value > _HIGHEST_NEW_SKILL]:
            yield f"no new skill is over {_HIGHEST_NEW_SKILL}, unlike {join_words(high)}"
