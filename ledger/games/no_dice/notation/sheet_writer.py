"""A No-Dice sheet as the lines that would make it, with the cards that it needs."""

from collections.abc import Iterator

from ledger.core.values import Item
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.notation.phrases import STAT_ROLES, TRAITS
from ledger.games.no_dice.table import NoDiceTable
from ledger.notation.lexer import quote
from ledger.notation.spawning import SheetWriter
from ledger.text import key_of


def _cards_needed(actor: NoDiceActor, table: NoDiceTable) -> list[Card]:
    """Return the cards of the Actor's Abilities and items, and any that those name."""
    names = [each.card for each in actor.abilities]
    names += [bonus.name for item in actor.items for bonus in item.bonuses]
    for name in names:
        names += [other for other in table.cards[name].cards_named if other not in names]
    return [table.cards[name] for name in dict.fromkeys(names)]


def _card_line(card: Card) -> str:
    """Return the line that defines the card. It is secret until the players meet the foe."""
    words = ["card", quote(card.name)]
    for trait in (*STAT_ROLES, "damage", "heals"):
        words += [trait, value] if (value := getattr(card, trait)) else []
    words += [trait for trait in TRAITS if getattr(card, trait)]
    for trait, named in (("guards", card.guards), ("hinders", card.hinders)):
        words += [trait, ",".join(map(quote, named))] if named else []
    words += ["countered-by", quote(card.countered_by)] if card.countered_by else []
    return " ".join([*words, "secret"])


class NoDiceSheetWriter(SheetWriter[NoDiceTable, NoDiceActor]):
    VERBS = (*SheetWriter.VERBS, "card", "ability", "soak", "hide")

    def own_lines(self, actor: NoDiceActor, there: NoDiceTable, here: NoDiceTable) -> Iterator[str]:
        defined = set(map(key_of, here.cards))
        missing = [card for card in _cards_needed(actor, there) if key_of(card.name) not in defined]
        # Cards can name each other, so each is there before any names another.
        bare = [card.not_naming([each.name for each in missing]) for card in missing]
        yield from map(_card_line, [*bare, *(card for card in missing if card not in bare)])
        who = quote(actor.name)
        stats = (f"{n} {max(0, actor.unadjusted(n, s.maximum))}" for n, s in actor.stats.items())
        yield " ".join(["actor", who, *(["environment"] if actor.environment else []), *stats])
        if actor.concealed:
            yield f"hide {who}"
        for each in actor.abilities:
            yield f"ability {who} {quote(each.card)} {each.level}{' secret' if each.secret else ''}"
        if actor.soak:
            yield f"soak {who} {' '.join(stat for order in actor.soak.values() for stat in order)}"

    def traits(self, item: Item) -> list[str]:
        return [*(f"{quote(b.name)} {b.value:+}" for b in item.bonuses), *super().traits(item)]

    def things(self, actor: NoDiceActor, there: NoDiceTable) -> list[str]:
        return [*super().things(actor, there), *(c.name for c in _cards_needed(actor, there))]
