"""Rolling any dice (E9)."""

from ledger.core.dice import Faces, Formula, Throw
from ledger.core.draft import Draft, Intent
from ledger.core.events.rolls import DiceThrown, FreeRoll
from ledger.core.rules.sessions import ensure_session
from ledger.core.secrets import EVERYONE, Sealed, gm_and


def throw(draft: Draft, formula: Formula) -> Throw:
    """Roll a formula's dice."""
    thrown = []
    for dice in formula.dice:
        faces = dice.faces
        thrown.append(tuple(faces[draft.throw_die(len(faces)) - 1] for _ in range(dice.count)))
    return Throw(formula, formula.total(tuple(thrown)), tuple(thrown))


def spell_faces(faces: Faces) -> str:
    """Return the ledger's own dice as a recorded line writes them: `?3,5`."""
    return "?" + ",".join(str(face) for own in faces for face in own)


class RollDice(Intent):
    formula: Formula
    thrown: Throw | None  # None for the ledger to roll
    purpose: str | None
    secret: bool

    def decide(self, draft: Draft) -> None:
        ensure_session(draft)
        thrown = self.thrown or throw(draft, self.formula)
        draft.line_ending += [
            "is",
            spell_faces(thrown.faces) if thrown.faces else str(thrown.total),
        ]
        audience = gm_and(draft.author) if self.secret else EVERYONE
        draft.emit(DiceThrown(Sealed(FreeRoll(thrown, self.purpose), audience)))
