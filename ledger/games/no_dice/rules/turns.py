"""Checking who may act, and when (H1, H3, H7, D4)."""

from ledger.core.rules.conditions import refusal_if_stopped
from ledger.core.rules.contests import check_none_waits, refusal_if_set_aside
from ledger.errors import RefusedError, Suggestion, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.table import Hand, NoDiceTable
from ledger.notation.reader import Selection
from ledger.text import join_words


def names(actors: list[NoDiceActor]) -> str:
    return join_words(actor.name for actor in actors)


def open_hand(table: NoDiceTable) -> Hand:
    if table.hand is None:
        check_none_waits(table)
        raise rule_refusal(
            "H1",
            "No Hand is open",
            Suggestion("Begin one with {} or {}.", "hand WHO...", "sequence WHO..."),
        )
    return table.hand


def unrevealed_hand(table: NoDiceTable, rule: str) -> Hand:
    """Return the open Hand, or refuse the line if its cards are face up."""
    hand = open_hand(table)
    if hand.revealed:
        raise rule_refusal(
            rule, "The cards are face up and await their resolution", "Resolve first."
        )
    return hand


def check_not_revealed(table: NoDiceTable, rule: str) -> None:
    """Refuse a line between a reveal and its resolution. Outside a Hand it passes."""
    if table.hand:
        unrevealed_hand(table, rule)


def reveal_rule(table: NoDiceTable) -> str:
    """Return the id of the rule for reveals: a Sequence's or a Hand's."""
    return "S2" if open_hand(table).is_sequence else "H7"


def check_open_to_rulings(table: NoDiceTable) -> None:
    if not open_hand(table).revealed:
        raise rule_refusal(
            "R2", "Rulings come between the reveal and its resolution", "Reveal first."
        )


def refusal_if_out(actor: NoDiceActor) -> RefusedError | None:
    if actor.out:
        return rule_refusal("D4", f"{actor.name} is out", "Heal them before they act again.")
    return None


def refusal_if_unable(actor: NoDiceActor) -> RefusedError | None:
    return refusal_if_out(actor) or refusal_if_stopped(actor)


def refusal_to_act(table: NoDiceTable, actor: NoDiceActor) -> RefusedError | None:
    hand = table.open_hand
    if not table.takes_part(actor):
        return refusal_if_set_aside(table, actor) or rule_refusal(
            "H1",
            f"{actor.name} is not in this {hand.kind}",
            Suggestion("Seat them with {}.", "join"),
        )
    if not hand.is_sequence and (actor.has_played or actor.id in hand.passed):
        done = "played" if actor.has_played else "passed"
        return rule_refusal(
            "H3", f"{actor.name} has already {done} in this Round", "To change it, withdraw first."
        )
    return refusal_if_out(actor)


def refusal_if_exhausted(actor: NoDiceActor) -> RefusedError | None:
    if actor.is_exhausted:
        return rule_refusal("H12", f"{actor.name} has nothing left to bid", "They can only pass.")
    return None


def actors_to_act(
    table: NoDiceTable, who: Selection[NoDiceActor], *, bidding: bool = False
) -> list[NoDiceActor]:
    """Return those of `who` that play or pass now, or refuse the line."""
    hand = unrevealed_hand(table, reveal_rule(table))
    actors = who.eligible(lambda actor: refusal_to_act(table, actor))
    if bidding:
        actors = Selection(tuple(actors), who.named).eligible(refusal_if_stopped)
    if hand.is_sequence:
        return actors
    _check_turn(table, actors)
    if bidding and any(map(table.is_excused, actors)):
        return Selection(tuple(actors), who.named).eligible(refusal_if_exhausted)
    return actors


def _check_turn(table: NoDiceTable, actors: list[NoDiceActor]) -> None:
    """Refuse Actors who act together, unless the turn is one of theirs (H1)."""
    in_order = [a for a in actors if a.takes_turns and a.id not in table.open_hand.withdrawn]
    ids = {actor.id for actor in in_order}
    # An exhausted Actor holds nobody up, but its seat still gives its group a turn (H15).
    if any(actor.id in ids for actor in table.first_among(table.yet_to_act())):
        return
    on_turn = table.on_turn()
    if any(actor.id in ids for actor in on_turn) or all(map(table.is_excused, in_order)):
        return
    first = on_turn[-1].name
    raise rule_refusal(
        "H1",
        f"It is {first}'s turn, not {actors[0].name}'s",
        Suggestion(
            "Play or pass for {who}, or lift the order with: {}", "rule turn-order free", who=first
        ),
    )
