"""Looking up the number for an `expect` line, or the reason why there is none."""

from ledger.games.no_dice.actor import CardUse, NoDiceActor
from ledger.games.no_dice.rules.actions import actions_of
from ledger.games.no_dice.table import NoDiceTable


def pool_value(actor: NoDiceActor, stat: str, place: str) -> int:
    pool = actor.pool(stat)
    return pool.maximum - pool.damage if place == "current" else int(getattr(pool, place))


def card_value(table: NoDiceTable, actor: NoDiceActor, card: str, what: str) -> int | str:
    use = actor.uses.get(card)
    if what == "phase" and (pending := _pending_phase(table, actor, card, use)) is not None:
        return pending
    if use is None:
        return f"{actor.name} has not resolved {card} yet"
    value: int | None = getattr(use, what)
    return f"the latest {card} had no {what}" if value is None else value


def _pending_phase(
    table: NoDiceTable, actor: NoDiceActor, card: str, use: CardUse | None
) -> int | None:
    if table.hand and table.hand.revealed:
        for action in actions_of(table):
            if action.card.name == card and any(m.actor == actor.id for m in action.members):
                return action.phase
    waiting = [laid.play for laid in actor.laid if laid.play.card == card]
    if waiting and (use is None or waiting[-1].entry > use.entry):
        return waiting[-1].phase
    return None


def round_value(table: NoDiceTable) -> int | str:
    if table.hand is None or table.hand.is_sequence:
        return "no Hand is open"
    return table.hand.round
