"""Turning cards up, and the GM's rulings on them (H7, S2, R2)."""

from ledger.core.actor import refs
from ledger.core.rules.actors import make_known
from ledger.errors import RefusedError, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import PAUSE, Card
from ledger.games.no_dice.events.plays import CardsRevealed, RulingMade
from ledger.games.no_dice.rules import NoDiceDraft, NoDiceIntent, NoDiceJournal
from ledger.games.no_dice.rules.actions import resolving_again
from ledger.games.no_dice.rules.active import turn_up
from ledger.games.no_dice.rules.turns import eligible, names, open_hand, unrevealed_hand
from ledger.games.no_dice.values import Ruling, RulingKind
from ledger.notation.reader import Who


class Reveal(NoDiceIntent):
    def decide(self, draft: NoDiceDraft) -> None:
        table = draft.table
        rule = "S2" if open_hand(table).is_sequence else "H7"
        hand = unrevealed_hand(table, rule)
        if awaited := table.awaited():
            cause = f"{names(awaited)} {'has' if len(awaited) == 1 else 'have'} yet to act"
            raise rule_refusal("H7", cause, "Play or pass for them, or: pass all")
        plays = [laid.play for actor in table.participants() for laid in actor.laid]
        if not plays and hand.is_sequence:
            raise rule_refusal(
                "S2", "No Action is waiting", "Queue one with `play`, or: end sequence"
            )
        if not plays:
            raise rule_refusal("H12", "Nobody has played", "Close the Hand with: pass all")
        timeline = min(play.phase for play in plays) if hand.is_sequence else None
        due = tuple(play for play in plays if timeline in (None, play.phase))
        named = (ref for play in due for ref in (*play.targets, play.helping) if ref)
        make_known(draft, table.present(named))
        journal = NoDiceJournal()
        for actor in draft.table.participants():
            for laid in actor.laid:
                if timeline in (None, laid.play.phase):
                    for heap in laid.heaps():
                        journal.move(actor, heap, "face-up-play", rule)
        draft.emit(CardsRevealed(due, timeline, postings=journal.postings()))
        # The GM cannot rule on a card that is about to resolve without seeing it.
        turn_up(draft, list(resolving_again(draft.table)))


class Rule(NoDiceIntent):
    who: Who[NoDiceActor]
    card: Card
    kind: RulingKind
    value: int
    reason: str | None

    def decide(self, draft: NoDiceDraft) -> None:
        table, card = draft.table, self.card
        if not open_hand(table).revealed:
            raise rule_refusal(
                "R2", "Rulings come between the reveal and its resolution", "Reveal first."
            )
        again = {actor.id for actor, active in resolving_again(table) if active.name == card.name}
        if self.kind == "void":  # this also sets an Active Card aside for the Round
            in_force = table.cards_in_force()
            again |= {a.id for a, c in in_force if c.name == card.name and c.face != "hidden"}

        def objection(actor: NoDiceActor) -> RefusedError | None:
            face_up = [laid.play.card for laid in actor.laid if laid.revealed]
            if card.name in face_up or actor.id in again:
                return None
            way_out = f"They turned up {' and '.join(face_up)}." if face_up else "See `status`."
            return rule_refusal("R2", f"{actor.name} has no {card.name} to resolve", way_out)

        actors = eligible(self.who, objection)
        if self.kind == "damage" and not (card.damage or card.heals):
            raise rule_refusal(
                "D1", f"{card.name} deals no damage", "Use `damage` after resolving."
            )
        if card.name == PAUSE and self.kind != "void":
            raise rule_refusal("S3", "Pause has no Outcome Score", "It can only be ruled void.")
        draft.emit(RulingMade(Ruling(refs(actors), card.name, self.kind, self.value, self.reason)))
