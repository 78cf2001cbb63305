"""Concealed Actors: hiding them, showing them, and what gives them away (H17).

`Draft.emit` keeps from the players any event that names one.
"""

from collections.abc import Iterable

from ledger.core.actor import refs
from ledger.core.rules.actors import expose
from ledger.core.values import Ref
from ledger.errors import RefusedError, Suggestion, TypingHint, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import OBSERVE, SNEAK, Card
from ledger.games.no_dice.events.definitions import ActorsConcealed
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent
from ledger.games.no_dice.rules.turns import check_not_revealed
from ledger.notation.reader import Selection


def gives_away(card: Card, targets: Iterable[NoDiceActor], *, failed: bool = False) -> bool:
    """Return whether a concealed Actor becomes known by this Action."""
    if card.name == SNEAK:
        return failed
    return card.name != OBSERVE and any(target.player for target in targets)


def show_with_targets(draft: NoDiceDraft, owners: Iterable[Ref], targets: Iterable[Ref]) -> None:
    """Make a visible card's owners and Targets known, unless all its owners are concealed."""
    if in_the_open := [actor for actor in draft.table.present(owners) if not actor.concealed]:
        expose(draft, [*in_the_open, *draft.table.present(targets)])


class Hide(NoDiceIntent):
    who: Selection[NoDiceActor]

    def decide(self, draft: NoDiceDraft) -> None:
        table = draft.table
        check_not_revealed(table, "H17")

        def refusal_for(actor: NoDiceActor) -> RefusedError | None:
            if actor.player:
                cause = f"{actor.name} is {actor.player}'s, and only the GM's Actors are concealed"
                return rule_refusal("H17", cause, "A player's Actor can play sneak.")
            if actor.concealed:
                return rule_refusal(
                    "H17", f"{actor.name} is already concealed", Suggestion("{} ends that.", "show")
                )
            return None

        actors = self.who.eligible(refusal_for)
        for hand in filter(None, (table.hand, *table.set_aside)):
            seated = (table.actors[seat] for seat in hand.seats)
            if all(seat.concealed or seat in actors for seat in seated):
                cause = f"That would leave nobody in {hand.title} whom the players can see"
                raise rule_refusal(
                    "H17", cause, Suggestion("First: {}", f"end {hand.kind.lower()}")
                )
        draft.emit(ActorsConcealed(refs(actors)))


class Show(NoDiceIntent):
    who: Selection[NoDiceActor]

    def decide(self, draft: NoDiceDraft) -> None:
        def refusal_for(actor: NoDiceActor) -> RefusedError | None:
            if actor.known:
                cause = f"The players already know of {actor.name}"
                return rule_refusal("H17", cause, TypingHint("`sheet` shows an Actor's sheet."))
            return None

        expose(draft, self.who.eligible(refusal_for))
