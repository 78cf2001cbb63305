"""Which of the GM's Actors are on the players' side (E17)."""

from ledger.core.actor import Actor, by_audience, refs
from ledger.core.draft import Draft, Intent
from ledger.core.events.actors import Allegiance, SideChanged
from ledger.core.secrets import Sealed
from ledger.errors import RefusedError, Suggestion, rule_refusal
from ledger.notation.reader import Selection


class ChangeSide(Intent):
    who: Selection[Actor]
    ally: bool

    def decide(self, draft: Draft) -> None:
        for batch in by_audience(self.who.eligible(self._refusal_for)):
            allegiance = Allegiance(refs(batch), self.ally)
            draft.emit(SideChanged(Sealed(allegiance, batch[0].name_audience)))

    def _refusal_for(self, actor: Actor) -> RefusedError | None:
        if actor.player:
            cause = f"{actor.name} is {actor.player}'s, and so on the players' side"
            way_out = Suggestion("For sides in one fight, begin it with {}.", "WHO vs WHO")
            return rule_refusal("E17", cause, way_out)
        if actor.ally == self.ally:
            state, other = ("already", "foe") if self.ally else ("not", "ally")
            way_out = Suggestion("{} changes that.", other)
            return rule_refusal("E17", f"{actor.name} is {state} an ally", way_out)
        return None
