"""Which of the GM's Actors are on the players' side, and which side a newcomer joins (E17)."""

from ledger.core.actor import A, Actor, by_audience, refs
from ledger.core.contests import Contest
from ledger.core.draft import Draft, Intent
from ledger.core.events.actors import Allegiance, SideChanged
from ledger.core.secrets import Sealed
from ledger.core.table import AnyTable
from ledger.errors import AmbiguousError, RefusedError, Suggestion, TypingHint, rule_refusal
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


def side_to_join(table: AnyTable, contest: Contest, actors: list[A], beside: A | None) -> int:
    """Return the side of the one whom they join. With none, the party stands against the rest."""
    rule = contest.SEATING_RULE
    if beside:
        if (side := contest.side_of(beside)) is None:
            cause = f"{beside.name} is on neither side of {contest.title}"
            raise rule_refusal(rule, cause, TypingHint("`status` shows who is."))
        return side
    # The players see which side is joined, so that must not depend on a concealed Actor.
    seen = [actor for actor in table.actors.values() if not actor.concealed]
    sides = [[actor for actor in seen if actor.id in ids] for ids in contest.sides]
    has_party = [any(actor.is_with_party for actor in side) for side in sides]
    are_party = {actor.is_with_party for actor in actors}
    if len(are_party) == 1 and has_party[0] != has_party[1]:
        return has_party.index(are_party.pop())
    if [] in sides:
        return sides.index([])
    raise AmbiguousError(
        f"They could join either side ({rule}).",
        Suggestion("Name someone whom they fight beside: {}", "join WHO with ACTOR"),
        rule=rule,
    )
