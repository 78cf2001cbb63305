"""Turning cards up, and the GM's rulings on them (H7, S2, R2)."""

from msgspec.structs import replace

from ledger.core.actor import by_concealment, refs
from ledger.core.rules.actors import expose
from ledger.errors import RefusedError, Suggestion, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import PAUSE, Card
from ledger.games.no_dice.events.plays import CardsRevealed, RulingMade, TurnPassed
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent, NoDiceJournal
from ledger.games.no_dice.rules.actions import resolving_again
from ledger.games.no_dice.rules.active import turn_up
from ledger.games.no_dice.rules.bids import pay_debt
from ledger.games.no_dice.rules.concealment import gives_away
from ledger.games.no_dice.rules.turns import (
    check_open_to_rulings,
    names,
    reveal_rule,
    unrevealed_hand,
)
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Play, Ruling, RulingKind
from ledger.notation.reader import Selection


def _plays_due(table: NoDiceTable, plays: list[Play]) -> tuple[list[Play], int | None]:
    """Return the plays that turn up, and in a Sequence the Timeline's new Phase (S2).

    It does not move for a concealed Action alone, as the players would read the bid from it (H17).
    """
    if (timeline := table.open_hand.timeline) is None:
        return plays, None
    noticed = [
        play
        for play in plays
        if not table.actors[play.actor.id].concealed
        or gives_away(table.cards[play.card], table.present(play.targets))
    ]
    phase = min(play.phase for play in noticed or plays)
    return [play for play in plays if play.phase <= phase], phase if noticed else timeline


def aimed_as_helped(table: NoDiceTable, play: Play, face_up: list[Play]) -> Play:
    """Return a helper's play with the Target of the Actor who is helped, if it has none (R6).

    From another card it takes only a foe: a dodge must not come to guard the Target of a blow.
    """
    if table.rules < 3 or not play.helping or play.targets:
        return play
    chain = [play]
    while not chain[-1].targets and (helped := _helped_by(table, chain[-1], face_up)):
        if helped in chain:
            return play
        chain.append(helped)
    targets, card = chain[-1].targets, table.cards[play.card]
    is_at_helper = any(target.id == play.actor.id for target in targets)
    if (len(targets) > 1 and not card.takes_several_targets) or (card.opposing and is_at_helper):
        return play
    return replace(play, targets=targets)


def _helped_by(table: NoDiceTable, helper: Play, face_up: list[Play]) -> Play | None:
    theirs = [play for play in face_up if helper.helping and play.actor.id == helper.helping.id]
    same = [play for play in theirs if play.card == helper.card]
    opposed = [play for play in theirs if play.targets and table.cards[play.card].opposing]
    if same:
        return same[0]
    return opposed[0] if opposed and table.cards[helper.card].opposing else None


def _turn_plays_up(draft: NoDiceDraft, plays: list[Play], timeline: int | None, rule: str) -> None:
    journal = NoDiceJournal()
    for play in plays:
        actor = draft.table.actors[play.actor.id]
        laid = next(laid for laid in actor.laid if laid.play == play)
        for portion in laid.points_by_place():
            journal.move(actor, portion, "face-up-play", rule)
        pay_debt(journal, actor, laid, rule)
    aimed = tuple(aimed_as_helped(draft.table, play, plays) for play in plays)
    draft.emit(CardsRevealed(aimed, timeline, postings=journal.postings()))


class Reveal(NoDiceIntent):
    def decide(self, draft: NoDiceDraft) -> None:
        table = draft.table
        rule = reveal_rule(table)
        hand = unrevealed_hand(table, rule)
        if awaited := table.awaited():
            cause = f"{names(awaited)} {'has' if len(awaited) == 1 else 'have'} yet to act"
            raise rule_refusal("H7", cause, Suggestion("Play or pass for them, or: {}", "pass all"))
        plays = [laid.play for actor in table.participants() for laid in actor.laid]
        if not plays and hand.is_sequence:
            raise rule_refusal(
                "S2",
                "No Action is waiting",
                Suggestion("Queue one with {}, or: {}", "play", "end sequence"),
            )
        if not plays:
            raise rule_refusal(
                "H12", "Nobody has played", Suggestion("Close the Hand with: {}", "pass all")
            )
        if exhausted := table.yet_to_act():
            draft.emit(TurnPassed(refs(exhausted)))  # H15
        due, timeline = _plays_due(table, plays)
        open_plays = [play for play in due if not table.actors[play.actor.id].concealed]
        named = (ref for play in open_plays for ref in (*play.targets, play.helping) if ref)
        expose(draft, table.present(named))
        concealed = [play for play in due if draft.table.actors[play.actor.id].concealed]
        _turn_plays_up(draft, [play for play in due if play not in concealed], timeline, rule)
        if concealed:
            _turn_plays_up(draft, concealed, timeline, rule)
        # The GM cannot rule on a card that is about to resolve without seeing it.
        turn_up(draft, list(resolving_again(draft.table)))


class MakeRuling(NoDiceIntent):
    who: Selection[NoDiceActor]
    card: Card
    kind: RulingKind
    value: int
    reason: str | None

    def decide(self, draft: NoDiceDraft) -> None:
        table, card = draft.table, self.card
        check_open_to_rulings(table)
        again = {actor.id for actor, active in resolving_again(table) if active.name == card.name}
        if self.kind == "void":  # this also sets an Active Card aside for the Round
            in_force = table.cards_in_force()
            again |= {a.id for a, c in in_force if c.name == card.name and c.face != "hidden"}

        def refusal_for(actor: NoDiceActor) -> RefusedError | None:
            face_up = [laid.play.card for laid in actor.laid if laid.revealed]
            if card.name in face_up or actor.id in again:
                return None
            way_out = (
                f"They turned up {' and '.join(face_up)}."
                if face_up
                else "Nothing of theirs is face up."
            )
            return rule_refusal("R2", f"{actor.name} has no {card.name} to resolve", way_out)

        actors = self.who.eligible(refusal_for)
        if self.kind == "damage" and not (card.damage or card.heals):
            raise rule_refusal(
                "D1",
                f"{card.name} deals no damage",
                Suggestion("Use {} after resolving.", "damage"),
            )
        if card.name == PAUSE and self.kind != "void":
            raise rule_refusal("S3", "Pause has no Outcome Score", "It can only be ruled void.")
        for batch in by_concealment(actors):
            ruling = Ruling(refs(batch), card.name, self.kind, self.value, self.reason)
            draft.emit(RulingMade(ruling))
