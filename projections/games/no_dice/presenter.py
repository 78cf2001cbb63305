"""No-Dice in `status`, `sheet` and `cards`."""

from msgspec import to_builtins

from ledger.core.active_card import ActiveCard
from ledger.core.entry import Entry
from ledger.core.events.actors import ActorsAppeared
from ledger.core.secrets import ALL, GM
from ledger.games.no_dice.actor import Laid, NoDiceActor
from ledger.games.no_dice.events.active import CardTurnedUp
from ledger.games.no_dice.events.hands import RoundEnded
from ledger.games.no_dice.events.outcomes import ActionTried
from ledger.games.no_dice.table import NoDiceTable
from ledger.notation.lexer import Word
from ledger.text import join_words
from projections.amending import Offer, Since
from projections.games.no_dice import words
from projections.games.no_dice.choices import choices_of
from projections.games.no_dice.provisional import provisional_outcomes
from projections.games.no_dice.timeline import timeline_lines
from projections.presenter import Presenter
from projections.text.lines import BLANK, Json, Line, Page, names

_MOST_AWAITED = 6


def _names(actors: list[NoDiceActor]) -> list[str]:
    return [actor.name for actor in actors]


def _active_data(actor: NoDiceActor, card: ActiveCard) -> Json:
    data: Json = {"card": card.name, "kind": "item" if card.is_item else "card", "face": card.face}
    data |= {"maintained": card.maintained, "targets": [target.name for target in card.targets]}
    data["description"] = words.describe_active(card, actor.item(card.name))
    if card.masked:
        return data
    if card.is_item and (item := actor.item(card.name)):
        bonuses = {bonus.name: bonus.value for bonus in item.bonuses}
        return data | {"armor": item.armor, "bonuses": bonuses, "broken": item.broken}
    points = {each.stat: each.points for each in card.points}
    return data | {"points": points, "strength": card.strength, "item": card.item}


def _play_data(laid: Laid) -> Json:
    play = laid.play
    return {
        "card": play.card,
        "revealed": laid.revealed,
        "phase": play.phase,
        "bids": {bid.stat: bid.points for bid in play.bids},
        "targets": [target.name for target in play.targets],
        "item": play.item,
        "helping": play.helping.name if play.helping else None,
        "maintain": play.maintain,
        "refreshes": play.refreshes,
        "description": words.describe_play(play),
        "particulars": words.particulars(play).lstrip(", "),
    }


def _concealed_reminder(table: NoDiceTable) -> str:
    """Nobody waits for them, so they are easily forgotten. Only the GM's table has any."""
    passed = table.open_hand.passed
    idle = [a for a in table.seated() if a.concealed and not (a.out or a.laid or a.id in passed)]
    return f" {names(idle)} (concealed) may still act." if idle else ""


def _describe_active(actor: NoDiceActor) -> list[str]:
    return [words.describe_active(card, actor.item(card.name)) for card in actor.active]


class NoDicePresenter(Presenter[NoDiceTable, NoDiceActor]):
    DECISIVE = (RoundEnded, ActionTried)
    PRELUDES = (CardTurnedUp, ActorsAppeared)
    HAS_ROUNDS = True

    def table_data(self, table: NoDiceTable) -> Json:
        data: Json = {"house_rules": table.house_rules, "hand": None}
        if (hand := table.hand) is not None:
            data["hand"] = {
                "kind": hand.kind.lower(),
                "address": table.address,
                "round": hand.round,
                "timeline": hand.timeline,
                "revealed": hand.revealed,
                "seats": _names(table.seated()),
                "waiting_for": _names(table.awaited()),
                "on_turn": _names(table.on_turn()),
                "passed": [a.name for a in table.participants() if a.id in hand.passed],
                "rulings": [words.describe_ruling(ruling) for ruling in hand.rulings],
            }
        return data

    def actor_data(self, actor: NoDiceActor, table: NoDiceTable) -> Json:
        data: Json = {
            "environment": actor.environment,
            "active": [_active_data(actor, card) for card in actor.active],
            "face_down": actor.face_down_plays,
            "plays": [_play_data(laid) for laid in actor.laid],
        }
        if not actor.masked:
            data |= {"abilities": to_builtins(actor.abilities), "soak": actor.soak}
        return data

    def situation(self, table: NoDiceTable) -> list[Line]:
        if (hand := table.hand) is None:
            return []
        rulings = [Line(words.describe_ruling(r), "notice", "Ruling: ") for r in hand.rulings]
        if hand.timeline is None:
            heading = f"Hand {hand.address}, Round {hand.round} ({table.address})."
            return [Line(heading, "notice"), *rulings]
        heading = f"Sequence {hand.address}, at Phase {hand.timeline} ({table.address})."
        return [Line(heading, "notice"), *rulings, BLANK, *timeline_lines(table, hand.timeline)]

    def in_play(self, table: NoDiceTable) -> list[NoDiceActor]:
        return [a for a in table.participants() if table.is_seated(a) or a.active or a.has_played]

    def standing(self, actor: NoDiceActor, table: NoDiceTable) -> list[str]:
        standing = ["environment"] if actor.environment else []
        if table.hand and not table.hand.is_sequence and not table.hand.revealed:
            if actor.has_played:
                standing.append("played")
            if actor.id in table.hand.passed:
                standing.append("passed")
            if any(each.id == actor.id for each in table.on_turn()):
                standing.append("to act")
        return standing

    def actor_lines(self, actor: NoDiceActor, table: NoDiceTable) -> list[Line]:
        lines = [Line("; ".join(_describe_active(actor)), lead="Active: ")] if actor.active else []
        for laid in actor.laid:
            text = f"{words.describe_play(laid.play)} (Phase {laid.play.phase})"
            lines.append(Line(text, lead="Face up: " if laid.revealed else "Face down: "))
        return lines

    def sheet_lines(self, actor: NoDiceActor, table: NoDiceTable) -> list[Line]:
        held = [f"{a.card} {a.level}{' (secret)' if a.secret else ''}" for a in actor.abilities]
        orders = [" ".join(order) for order in actor.soak.values()]
        lines = [Line(", ".join(held), lead="Abilities: ")] if held else []
        if orders:
            lines.append(Line("; ".join(orders), lead="Takes damage in: "))
        return lines

    def cards(self, table: NoDiceTable, *, definitions: bool) -> Page:
        if definitions:
            lines, cards = [], []
            for name, card in table.cards.items():
                secret = name in table.secret_cards
                traits = words.describe_card(card) + ("; secret" if secret else "")
                lines.append(Line(traits, lead=f"{name[:30]:<10} "))
                cards.append(to_builtins(card) | {"secret": secret})
            rules = ", ".join(f"{rule} {value}" for rule, value in table.house_rules.items())
            return Page(cards, [*lines, BLANK, Line(rules, lead="House rules: ")])
        holders = [actor for actor in table.actors.values() if actor.active]
        data = [{"actor": a.name} | _active_data(a, card) for a in holders for card in a.active]
        lines = [Line(f"{a.name}: {text}") for a in holders for text in _describe_active(a)]
        empty = Line("No card is Active. `cards --all` lists those that can be played.")
        return Page(data, lines or [empty])

    def next_step(self, table: NoDiceTable) -> str | None:
        if (hand := table.hand) is None:
            return None
        if hand.revealed:
            return "any rulings, then resolve."
        played = any(actor.has_played for actor in table.participants())
        if hand.is_sequence:
            return (
                "queue more Actions, or reveal." if played else "queue an Action, or end sequence."
            )
        if not (awaited := table.awaited()):
            return ("reveal." if played else "pass all, to close the Hand.") + _concealed_reminder(
                table
            )
        on_turn = table.on_turn()
        later = [actor.name for actor in awaited if actor not in on_turn]
        if len(later) > _MOST_AWAITED:
            later[_MOST_AWAITED - 1 :] = [f"{len(later) - _MOST_AWAITED + 1} more"]
        then = f", then {join_words(later)}" if later else ""
        return f"{names(on_turn)} to play or pass{then}.{_concealed_reminder(table)}"

    def glance(self, table: NoDiceTable) -> list[str]:
        if (hand := table.hand) is None:
            return []
        place = f"Sequence, Phase {hand.timeline}" if hand.is_sequence else f"Round {hand.round}"
        step = f"next: {self.next_step(table)}".rstrip(".")
        if not hand.is_sequence and not hand.revealed and (awaited := table.awaited()):
            who = list(dict.fromkeys(_names(table.on_turn() + awaited)))
            step = f"waiting for {', '.join(who[:_MOST_AWAITED])}"
            if len(who) > _MOST_AWAITED:
                step += f" and {len(who) - _MOST_AWAITED} more"
        return [f"{place} ({table.address})", step]

    def choices(self, actor: NoDiceActor, table: NoDiceTable) -> Json:
        return choices_of(actor, table)

    def provisional(self, table: NoDiceTable, viewer: str) -> Page | None:
        # A player's table lacks the GM's sheets, so the sums could not be worked out.
        if table.hand is None or not table.hand.revealed or viewer not in (GM, ALL):
            return None
        return provisional_outcomes(table)

    def what_if(
        self, table: NoDiceTable, resolution: Entry, lines: list[list[Word]], viewer: str
    ) -> Page:
        from projections.games.no_dice.what_if import what_if  # kept off the everyday path

        return what_if(table, resolution, lines, viewer)

    def amendments(
        self,
        table: NoDiceTable,
        resolution: Entry,
        lines: list[list[Word]],
        since: Since[NoDiceTable],
    ) -> Offer:
        from projections.games.no_dice.amendments import offer

        return offer(table, resolution, lines, since)
