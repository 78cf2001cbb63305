"""No-Dice's forms for Actors, items, cards and house rules."""

from commands.entry.forms import sheets
from commands.entry.forms.builder import AnyFormBuilder, FormBuilder, clause, listed, quoted
from ledger.core.actor import Actor
from ledger.core.values import Item
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import HOUSE_RULES, Card
from ledger.games.no_dice.stats import GROUPS, STAT_NAMES
from ledger.games.no_dice.table import NoDiceTable
from ledger.text import key_of

NoDiceFormBuilder = FormBuilder[NoDiceTable, NoDiceActor]

_HOUSE_RULE_WORDS = {
    "turn-order": ("Who plays when", "In seat order", "In any order"),
    "ties": ("In the same Phase", "All at once", "Reactions first"),
    "damage": ("Damage is", "The Outcome Score", "What the GM rules"),
}
_DAMAGE_KINDS = {name: name.capitalize() for name in GROUPS}
_TRAITS = {
    "ability": "It needs a Level",
    "maintainable": "It can be maintained",
    "area": "It takes several Targets",
    "companion": "It is played with another card",
}


def cards_with_bids(table: NoDiceTable) -> list[str]:
    return [name for name, card in table.cards.items() if card.relevant]


def _harmed(form: AnyFormBuilder, actors: list[Actor]) -> dict[str, str]:
    held = {name for actor in actors for name in actor.stats}
    return _DAMAGE_KINDS | {stat: stat for stat in STAT_NAMES if stat in held or not actors}


def _changes(form: NoDiceFormBuilder, actor: NoDiceActor) -> sheets.Changes:
    form.say("Empty a Stat's box to take it off the sheet.")
    removed = []
    for stat, word in STAT_NAMES.items():
        old = actor.stats[stat].maximum if stat in actor.stats else None
        new = form.number(f"{actor.id} {stat}", f"{word} ({stat})", old, optional=True)
        if new is None and old is not None:
            removed.append((stat, "none"))
        elif new != old:
            yield stat, new
    yield from removed  # last, as a sheet always keeps one Stat


def _item_traits(form: AnyFormBuilder, held: list[Item]) -> sheets.Traits:
    had = {bonus.name: bonus.value for each in held for bonus in each.bonuses}
    cards = form.several("cards", "It adds to", cards_with_bids(form.table), had, optional=True)
    bonuses: dict[str, str | None] = dict.fromkeys(had, "+0")  # `replace` would also mend it
    for card in cards:
        bonuses[card] = form.signed(f"bonus {card}", f"Bonus to {card}", had.get(card, 1))
    most_armor = max((each.armor for each in held), default=0)
    armor = form.number("armor", "Armor", most_armor or None, optional=True)
    return [f"{quoted(card)} {bonus}" for card, bonus in bonuses.items()], armor


FORMS = sheets.game_forms(
    harmed=_harmed,
    numbers=lambda form, actors: STAT_NAMES,
    modified=lambda form, actors: (
        {stat: stat for stat in STAT_NAMES} | {quoted(c): c for c in cards_with_bids(form.table)}
    ),
    changes=_changes,
    traits=_item_traits,
)


@FORMS.form("actor", "Add an Actor", sheets.CAST, "actor")
def _actor(form: NoDiceFormBuilder) -> None:
    name, opening = sheets.ask_new_actor(form)
    stats = {s: form.number(s, f"{word} ({s})", optional=True) for s, word in STAT_NAMES.items()}
    if all(points is None for points in stats.values()):
        form.add_error("STR", "Give at least one Stat.", is_missing=True)
    hint = "A wall, a fire or a storm. The players know of it at once, and can aim at it."
    is_scenery = form.toggle("environment", "Part of the environment", hint=hint)
    form.line("actor", opening, is_scenery and "environment", *map(clause, stats, stats.values()))
    if is_scenery and not form.toggle("hidden", "The players do not know of it yet"):
        form.line("show", name)


@FORMS.form("soak", "Order of damage", sheets.HEALTH, "soak", by="both")
def _soak(form: NoDiceFormBuilder) -> None:
    actor = form.actor("who", "Who", form.own())
    group = form.one("group", "Kind of damage", _DAMAGE_KINDS, "body")
    if actor and group:
        form.say(f"It now goes to {', then '.join(actor.soak_order(group))}.")
        order = form.several(f"{group} order", "Pick the Stats in their new order", GROUPS[group])
        form.refusals_concern(f"{group} order")
        form.line("soak", quoted(actor.name), *order)


@FORMS.form("card", "Add or edit a card", "Cards and rules", "card")
def _card(form: NoDiceFormBuilder) -> None:
    cards, hint = cards_with_bids(form.table), "To change a card, give its name again."
    name = form.name("name", "Name", suggestions=cards, hint=hint)
    held = {key_of(card.name): card for card in form.table.cards.values()}
    old, stats = held.get(key_of(name), Card("", None)), list(STAT_NAMES)
    relevant = form.one("relevant", "Relevant Stat", stats, old.relevant)
    secondary = form.one("secondary", "Secondary Stat", stats, old.secondary, optional=True)
    opposing = form.one("opposing", "Opposing Stat", stats, old.opposing, optional=True)
    damage = form.one("damage", "It damages", GROUPS.keys(), old.damage, optional=True)
    traits = form.several(
        "traits", "Traits", _TRAITS, (t for t in _TRAITS if getattr(old, t)), optional=True
    )
    holders = (actor for actor in form.cast if old.name in actor.cards_held())
    secret = form.secret(holders, was=old.name in form.table.secret_cards)
    if secret == "secret":
        form.say("A player reads it once their Actor holds it, and everyone once it is played.")
    form.more()
    heals = form.one("heals", "It heals", GROUPS.keys(), old.heals, optional=True)
    guards = form.several("guards", "It guards against", cards, old.guards, optional=True)
    hinders = form.several("hinders", "It hinders", cards, old.hinders, optional=True)
    counter = form.one("counter", "It is countered by", cards, old.countered_by, optional=True)
    parts = [clause("relevant", relevant), clause("secondary", secondary)]
    parts += [clause("opposing", opposing), clause("damage", damage)]
    parts += [clause("heals", heals), clause("guards", listed(guards))]
    parts += [clause("hinders", listed(hinders)), clause("countered-by", quoted(counter))]
    form.refusals_concern("name")
    form.line("card", quoted(name), *parts, *traits, secret, old.name and "replace")


@FORMS.form("ability", "Ability", "Cards and rules", "ability")
def _ability(form: NoDiceFormBuilder) -> None:
    who, actors = form.who("who", "Who")
    cards = [name for name, card in form.table.cards.items() if card.ability]
    card = form.one("card", "Card", cards, hint="Those that need a Level.")
    held = list(filter(None, (actor.ability(card) for actor in actors)))
    level = form.number(
        "level", "Level", held[0].level if held else 1, hint="With 0, they lose it."
    )
    secret = form.secret(actors, was=any(each.secret for each in held))
    form.refusals_concern("level")
    form.line("ability", who, quoted(card), level, level != 0 and secret)


@FORMS.form("rule", "House rules", "Cards and rules", "rule")
def _house_rules(form: NoDiceFormBuilder) -> None:
    for rule, values in HOUSE_RULES.items():
        (label, *words), old = _HOUSE_RULE_WORDS[rule], form.table.house_rules[rule]
        if (new := form.one(rule, label, dict(zip(values, words, strict=True)), old)) != old:
            form.line("rule", rule, new)
    form.require_a_change(next(iter(HOUSE_RULES)))
