"""The `expect` verb."""

from ledger.core.draft import Expect, Intent
from ledger.games.no_dice.notation.phrases import CARD, STAT, NoDiceReader, read_card, read_stat
from ledger.games.no_dice.rules.expectations import card_value, pool_value, round_value
from ledger.games.no_dice.stats import SPELLINGS
from ledger.notation import expectations as shared
from ledger.notation.grammar import OneOf
from ledger.notation.names import could_mean
from ledger.notation.slots import ITEM, N, OneActor
from ledger.notation.verb import Verbs

VERBS = Verbs()
_CARD_OR_ITEM = OneOf(CARD, ITEM, usage="CARD-OR-ITEM")
_OF_A_POOL = ("maximum", "current", "available", "bid", "spent", "damage")
_OF_A_CARD = ("phase", "difficulty", "outcome", "damage")


@VERBS.verb(
    "expect",
    OneOf(
        [OneActor(), STAT, OneOf(*_OF_A_POOL), N],
        [OneActor(), CARD, OneOf(*_OF_A_CARD), N],
        [OneActor(), STAT, OneOf("difficulty", "outcome"), N],
        [OneActor(), OneOf("active", "inactive"), _CARD_OR_ITEM],
        [OneActor(), "out"],
        ["round", N],
        ["hand", "over"],
        *shared.SHARED_WAYS,
    ),
    "Fail unless the table agrees. Records nothing.",
    "expect Mira AGI maximum 5",
)
def _expect(line: NoDiceReader) -> Intent:
    table = line.table
    if line.at_number(1) and line.flag("round"):
        return Expect("the Round", line.number(), round_value(table))
    if line.peek(1) == "over" and line.flag("hand", "sequence") and line.flag("over"):
        return Expect("the Hand", "over", f"open at {table.address}" if table.hand else "over")
    if clock := shared.expect_clock(line, ("active", "inactive")):
        return clock
    actor = line.actor()
    # A card may be called counter or condition.
    is_card = line.peek(1) in _OF_A_CARD and could_mean(line.peek(), list(table.cards))
    if not (is_card and line.left() == 3) and (of_any_game := shared.expect_of(line, actor)):
        return of_any_game
    if state := line.flag("active", "inactive"):
        name = line.choose(
            [*table.cards, *(item.name for item in actor.items)], "a card or an item"
        )
        active = any(card.name.casefold() == name.casefold() for card in actor.active)
        found_state = "active" if active else "inactive"
        return Expect(f"{actor.name}'s {name}", state, found_state, actor.id)
    is_tried = line.peek(1) in ("difficulty", "outcome")  # a Stat in place of a card (A5)
    if line.peek() in SPELLINGS and not is_tried:
        stat = read_stat(line)
        place = line.keyword(*_OF_A_POOL)
        found = pool_value(actor, stat, place)
        private_to = actor.id if place in ("available", "bid", "spent") else None
        return Expect(f"{actor.name}'s {stat} {place}", line.signed(), found, private_to)
    card = read_stat(line) if line.peek() in SPELLINGS else read_card(line).name
    what = line.keyword(*_OF_A_CARD)
    value = card_value(table, actor, card, what)
    private_to = actor.id if what == "phase" else None
    return Expect(f"{actor.name}'s {card} {what}", line.signed(), value, private_to)
