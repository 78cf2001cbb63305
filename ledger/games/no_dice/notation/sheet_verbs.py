"""No-Dice's verbs that make and change sheets and cards, and that hide and show Actors."""

from msgspec.structs import replace

from ledger.core.actor import refs
from ledger.core.draft import Intent
from ledger.core.events.harm import Harm
from ledger.core.rules.actors import AddActors, SetPlayer
from ledger.core.rules.harm import Damage, Heal, SetStat, TakeRest
from ledger.core.rules.items import AddItem
from ledger.core.values import Bonus
from ledger.errors import AmbiguousError, RefusedError, rule_refusal
from ledger.games.no_dice.actor import NoDiceArrival
from ledger.games.no_dice.cards import HOUSE_RULES, Card
from ledger.games.no_dice.events.definitions import NoDiceActorsAdded
from ledger.games.no_dice.events.points import Expense
from ledger.games.no_dice.notation.phrases import (
    ANY_STAT,
    CARD,
    GROUP,
    POINTS,
    STAT,
    NoDiceReader,
    PointsReader,
    Stat,
    drop_commas,
    joined_points,
    read_card,
    read_points,
    read_stat,
    required_points,
)
from ledger.games.no_dice.notation.subjects import read_subjects
from ledger.games.no_dice.rules.concealment import Hide, Show
from ledger.games.no_dice.rules.damage import HARM
from ledger.games.no_dice.rules.definitions import DefineCard, SetHouseRule
from ledger.games.no_dice.rules.sheet_changes import (
    NUMBERS,
    ChooseSoak,
    Refund,
    SetAbility,
    Spend,
    UnlessPlaying,
)
from ledger.games.no_dice.stats import GROUPS, SPELLINGS
from ledger.notation import shared_verbs
from ledger.notation.condition_verbs import adjustment_verbs, condition_arguments, read_condition
from ledger.notation.grammar import EitherOrder, Many, Maybe, OneOf, Part, Phrase
from ledger.notation.names import checked_name
from ledger.notation.phrases import (
    REVISING_CLAUSES,
    TimesReader,
    check_positive,
    read_copies,
    read_item_name,
    read_quantity,
    read_revision,
)
from ledger.notation.slots import (
    AMENDS,
    COPIES,
    ITEM_NAME,
    NEW_PLAYER,
    OWNER,
    QUANTITY,
    REASON,
    REVISING,
    SIGNED,
    ActorName,
    Eligible,
    KnownName,
    N,
    Name,
    Number,
    Who,
)
from ledger.notation.verb import DefaultForm, Verbs, read_clauses
from ledger.notation.words import ANY_OTHER, to_number
from ledger.text import key_of

VERBS = Verbs(shared_verbs.VERBS)
_NEW_POINTS = EitherOrder(ANY_STAT, N)
_ABILITY = KnownName(
    "CARD", lambda table, actors: [name for name, card in table.cards.items() if card.ability]
)
_STAT_ROLES = ("relevant", "secondary", "opposing")
_TRAITS = ("ability", "companion", "maintainable", "area")
_CARDS = KnownName("CARD,...", CARD.names, commas=True)
_HARM: list[Part] = [Who(), OneOf(STAT, GROUP), N, REASON, AMENDS]
_EXPENSE: list[Part] = [Who(), POINTS, REASON, AMENDS]


@VERBS.verb(
    "actor",
    [ActorName(), COPIES, NEW_PLAYER, Maybe("environment"), Many(_NEW_POINTS, usage="STAT N...")],
    "Add an Actor; x3 adds NAME1 to NAME3 and the group NAME.",
    "actor Osric player Bo STR 4 AGI 3 FIT 3",
)
def _actor(line: NoDiceReader) -> Intent:
    _check_is_a_name(line, "the Actor's name")
    name, copies = line.new_actor_name("the Actor's name"), read_copies(line)
    stats = PointsReader(line)

    def player() -> str | None:
        _check_is_a_name(line, "a player's name")
        return line.player()

    found = line.clauses({"player": player, "environment": None, ANY_OTHER: stats})
    if line.more():
        required_points(line)
    environment = "environment" in found
    sheet = NoDiceArrival((), found.get("player"), environment=environment, stats=stats.points())
    return AddActors(name, copies, sheet, NoDiceActorsAdded)


def _check_is_a_name(line: NoDiceReader, what: str) -> None:
    """Refuse `actor STR3 AGI2`, in which the name was left out."""
    for word in line.coming()[:1]:
        if joined_points(word.text) or word.text.lower() == "environment":
            line.check_meant(word, f"{word.text} stands where {what} should be.")


def _refuse_a_change(line: NoDiceReader, ahead: int, what: str, now: dict[str, int]) -> None:
    """Refuse a number with a sign, where the line takes the new value."""
    if not line.at_number(ahead) or (typed := line.peek(ahead)).isdecimal():
        return
    name, old = max(now.items(), key=lambda each: each[1])
    size = to_number(typed[1:])
    if typed[0] != "+":
        raise line.malformed(
            f"This takes the new {what}, not a change. To lower {name}'s from {old} by {size}, "
            f"give {max(0, old - size)}."
        )
    if old:
        raise AmbiguousError(
            f"{typed} could make {name}'s {what} {size}, or raise it from {old} to {old + size}. "
            f"Write {size} or {old + size}, with no sign."
        )


@VERBS.verb(
    "set",
    OneOf([Who(), _NEW_POINTS], [Who(), OWNER]),
    "Change a sheet, or whose Actor it is.",
    "set Mira STR 4",
)
def _set(line: NoDiceReader) -> Intent:
    actors = line.who().actors
    if line.flag("player"):
        return UnlessPlaying(SetPlayer(actors, line.player()), actors)
    for stat_at, number_at in ((0, 1), (1, 0)):
        if stat := SPELLINGS.get(line.peek(stat_at)):
            maxima = {actor.name: actor.pool(stat).maximum for actor in actors}
            _refuse_a_change(line, number_at, stat, maxima)
    points = required_points(line)
    return UnlessPlaying(SetStat(actors, points.stat, points.points, HARM), actors)


@VERBS.verb(
    "item",
    [Who(), ITEM_NAME, QUANTITY, Many(CARD, SIGNED), Maybe("armor", N), *REVISING],
    "Put an item on a sheet, or change what you name of it; xN adds that many.",
    "item Mira dagger strike +2",
)
def _item(line: NoDiceReader) -> Intent:
    actors = line.who().actors
    name = read_item_name(line, actors)
    bonuses: dict[str, int] = {}
    quantity = TimesReader(line, read_quantity)

    def bonus() -> int | None:
        if not line.at_number(1):  # a card may be called x2
            return quantity()
        typed = line.peek()
        if (card := read_card(line).name) in bonuses:
            raise line.malformed(f"{card} is given twice.")
        if typed in SPELLINGS:
            way_out = f"For the card, write {card}. To change a Stat, use `raise` or `condition`."
            raise rule_refusal("P5", "An item adds to a card, and never to a Stat", way_out)
        if line.table.cards[card].arms and line.peek().isdecimal():
            raise AmbiguousError(
                f"This could be armor, or a bonus to the card {card}. "
                f"Write `armor {line.peek()}` or `{card} +{line.peek()}`."
            )
        bonuses[card] = line.signed()
        return 0

    found = line.clauses({ANY_OTHER: bonus, "armor": line.number, **REVISING_CLAUSES})
    listed = tuple(Bonus(card, value) for card, value in bonuses.items())
    revision = read_revision(line, found, line.table.secret_cards)
    return AddItem(actors, name, listed, found.get("armor"), quantity.found, revision)


VERBS.wrap(lambda give: UnlessPlaying(give, (give.giver, give.receiver)), "give")
VERBS.wrap(lambda retire: UnlessPlaying(retire, retire.actors, unseated=True), "retire")


@VERBS.verb(
    "ability",
    [Who(), _ABILITY, Maybe(Number("LEVEL")), *REVISING],
    "Grant an Ability at a Level; Level 0 removes it.",
    "ability Mira blast 3",
)
def _ability(line: NoDiceReader) -> Intent:
    actors, card = line.who().actors, read_card(line)
    levels = {a.name: held.level if (held := a.ability(card.name)) else 0 for a in actors}
    _refuse_a_change(line, 0, f"Level in {card.name}", levels)
    level = None if line.peek() in ("secret", "open") else line.number("the Level")
    revision = read_revision(line, line.clauses(REVISING_CLAUSES), line.table.secret_cards)
    return SetAbility(actors, card, level, revision)


@VERBS.verb(
    "rule",
    OneOf(*(Phrase(rule, OneOf(*values)) for rule, values in HOUSE_RULES.items())),
    "Set a house rule, from this entry on.",
    "rule turn-order free",
)
def _rule(line: NoDiceReader) -> Intent:
    rule = line.keyword(*HOUSE_RULES)
    return SetHouseRule(rule, line.keyword(*HOUSE_RULES[rule]))


@VERBS.verb(
    "soak",
    [Who(), Stat("STAT...", spaces=True)],
    "Choose the order in which damage fills Stats.",
    "soak Mira STR FIT AGI",
    for_players=True,
)
def _soak(line: NoDiceReader) -> Intent:
    actors = read_subjects(line).actors
    drop_commas(line)
    stats = [read_stat(line)]
    while line.more():
        if (stat := read_stat(line)) in stats:
            raise line.malformed(f"{stat} is given twice.")
        stats.append(stat)
    return ChooseSoak(actors, tuple(stats))


@VERBS.verb("heal", _HARM, "Bring damaged points back.", 'heal Mira body 2 "a night of rest"')
@VERBS.verb(
    "damage", _HARM, "Deal damage outright; no armor applies.", 'damage Mira body 2 "the fall"'
)
def _harm(line: NoDiceReader) -> Intent:
    actors = refs(line.who().actors)
    if points := read_points(line):
        to, amount = points.stat, points.points
    elif group := line.flag(*GROUPS):
        to, amount = group, line.number("the number of points")
    else:
        raise line.unexpected("a Stat, or body, mind or spirit,")
    reason, amends = read_clauses([REASON, AMENDS], line)
    harm = Harm(actors, to, check_positive(line, amount), reason=reason, amends=amends)
    return Damage(harm, HARM) if line.verb == "damage" else Heal(harm, HARM)


@VERBS.verb("refund", _EXPENSE, "Move spent points back to available.", "refund Mira FIT 1")
@VERBS.verb(
    "spend",
    _EXPENSE,
    "Move available points to the Spent Stack.",
    'spend Mira FIT 1 "the long run"',
)
def _expense(line: NoDiceReader) -> Intent:
    actors, points = refs(line.who().actors), required_points(line)
    amount = check_positive(line, points.points)
    expense = Expense(actors, points.stat, amount, *read_clauses([REASON, AMENDS], line))
    return Spend(expense) if line.verb == "spend" else Refund(expense)


@VERBS.verb(
    "condition",
    condition_arguments(CARD, STAT),
    "Impose a condition, which changes sums or stops Actions.",
    "condition Mira dazed strike -2 rounds 2",
)
def _condition(line: NoDiceReader) -> Intent:
    def card_or_stat() -> str:
        return read_stat(line) if line.peek() in SPELLINGS else read_card(line).name

    return read_condition(line, line.who().actors, card_or_stat, line.table.secret_cards)


VERBS |= adjustment_verbs(
    STAT,
    lambda line, actors: read_stat(line),
    NUMBERS,
    ("raise Mira STR 1", "lower Mira AGI 2 until scene"),
)
for _name in ("raise", "lower", "lose"):
    VERBS.wrap(lambda change: UnlessPlaying(change, change.actors), _name)
VERBS.regular(
    "rest",
    [Who(spaces=True)],
    "Heal all damage, and drop maintained cards.",
    "rest Mira",
    lambda actors: UnlessPlaying(TakeRest(actors, HARM), actors, unseated=True),
    DefaultForm("Rest", "Health", "All their damage is healed."),
)
VERBS.regular(
    "hide",
    [Eligible(spaces=True, among=lambda table, actor: not (actor.player or actor.concealed))],
    "Let the GM's Actors act without the players' knowledge.",
    "hide Guard3",
    Hide,
    DefaultForm(
        "Conceal",
        "Cast",
        "They can sit and play, and the players learn nothing until they give themselves away.",
    ),
)
VERBS.regular(
    "show",
    [Eligible(spaces=True, among=lambda table, actor: not actor.known)],
    "Make the GM's Actors known to the players.",
    "show Guard3",
    Show,
    DefaultForm("Show to the players", "Cast"),
)


@VERBS.verb(
    "card",
    [
        Name(),
        *(Maybe(role, ANY_STAT) for role in _STAT_ROLES),
        *map(Maybe, _TRAITS),
        Maybe("damage", GROUP),
        Maybe("heals", GROUP),
        Maybe("guards", _CARDS),
        Maybe("hinders", _CARDS),
        Maybe("countered-by", CARD),
        *REVISING,
    ],
    "Add an Action card, or change what you name of it.",
    "card blast relevant WIL opposing AGI ability area damage body",
)
def _card(line: NoDiceReader) -> Intent:
    cards = line.table.cards
    word = line.take("the card's name")
    name = checked_name(word.text)
    if key_of(name) not in map(key_of, cards):
        line.check_new(word, line.table.secret_cards, "card")
    name = line.say_name(next((old for old in cards if key_of(old) == key_of(name)), name))
    if name.lower() in SPELLINGS:
        raise RefusedError(f"{name} is a Stat, so it cannot name a card. Choose another name.")
    known = [*cards, name]

    def several() -> tuple[str, ...]:
        chosen = [line.match(text, known, "a card") for text in line.comma_list("a card")]
        line.say_list(chosen)
        return tuple(dict.fromkeys(chosen))

    found = line.clauses(
        {
            **dict.fromkeys(_STAT_ROLES, lambda: read_stat(line)),
            **dict.fromkeys(_TRAITS),
            **dict.fromkeys(("damage", "heals"), lambda: line.keyword(*GROUPS)),
            **dict.fromkeys(("guards", "hinders"), several),
            "countered-by": lambda: line.choose(known, "a card"),
            **REVISING_CLAUSES,
        }
    )
    line.finish()
    revision, old = read_revision(line, found), cards.get(name)
    if old is None or revision.afresh:
        if "relevant" not in found:
            raise line.malformed("A new card needs a Relevant Stat.")
        old = Card(name, None, arms=old is not None and old.arms)
    elif not found:
        raise line.malformed(f"The line names nothing to change in {name}.")
    named = (trait for trait in found if trait not in REVISING_CLAUSES)
    card = replace(old, **{trait.replace("-", "_"): found[trait] for trait in named})
    return DefineCard(card, revision)
