"""Rolling any dice (E9)."""

from collections.abc import Sequence

from ledger.core.actor import Actor
from ledger.core.dice import Dice, Faces, Formula, Throw
from ledger.core.draft import Draft, Intent
from ledger.core.events.rolls import DiceThrown, FreeRoll
from ledger.core.rules.sessions import ensure_session
from ledger.core.secrets import EVERYONE, GM_ONLY, Sealed, gm_and


def _throw_dice(draft: Draft, dice: Dice) -> tuple[int, ...]:
    faces = dice.faces
    return dice.fall(lambda: faces[draft.throw_die(len(faces)) - 1])


def throw(draft: Draft, formula: Formula) -> Throw:
    """Roll a formula's dice."""
    faces = tuple(_throw_dice(draft, dice) for dice in formula.dice)
    return Throw(formula, formula.total(faces), faces)


def spell_faces(faces: Faces) -> str:
    """Return the ledger's own dice as a recorded line writes them: `?3,5`."""
    return "?" + ",".join(str(face) for own in faces for face in own)


def spell_throw(thrown: Throw) -> list[str]:
    """Return the words that end a recorded line, and say how its dice fell."""
    return ["is", spell_faces(thrown.faces) if thrown.faces else str(thrown.total)]


def _settled(draft: Draft, dice: Formula | Throw) -> Throw:
    """Return the throw that the line gave, or else roll and write the faces into the line."""
    if isinstance(dice, Throw):
        return dice
    thrown = throw(draft, dice)
    draft.line_ending += spell_throw(thrown)
    return thrown


def roll_amount(draft: Draft, dice: Formula | Throw, actors: Sequence[Actor]) -> int:
    """Record one roll for all these Actors, and return its total, or 0 if it is below that."""
    thrown = _settled(draft, dice)
    audience = EVERYONE if any(actor.known for actor in actors) else GM_ONLY
    draft.emit(DiceThrown(Sealed(FreeRoll(thrown), audience)))
    return max(thrown.total, 0)


class RollDice(Intent):
    dice: Formula | Throw  # a formula is for the ledger to roll
    purpose: str | None
    secret: bool
    actor: Actor | None
    against: int | None

    def decide(self, draft: Draft) -> None:
        ensure_session(draft)
        actor, audience = self.actor, gm_and(draft.author) if self.secret else EVERYONE
        if actor and not actor.known and not self.secret:
            audience = GM_ONLY
            draft.remark(f"The players do not know of {actor.name}, so they do not see this roll.")
        thrown = _settled(draft, self.dice)
        roll = FreeRoll(thrown, self.purpose, actor.ref if actor else None, self.against)
        draft.emit(DiceThrown(Sealed(roll, audience)))
