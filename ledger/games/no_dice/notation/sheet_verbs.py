"""No-Dice's verbs that make and change sheets, and that hide and show Actors."""

from ledger.core.actor import refs
from ledger.core.draft import Intent
from ledger.core.events.harm import Harm
from ledger.core.rules.actors import AddActors, SetPlayer
from ledger.core.rules.harm import Damage, Heal, SetStat, TakeRest
from ledger.core.rules.items import AddItem
from ledger.core.values import Bonus
from ledger.errors import AmbiguousError, rule_refusal
from ledger.games.no_dice.actor import NoDiceArrival
from ledger.games.no_dice.cards import HOUSE_RULES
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
from ledger.games.no_dice.rules.definitions import SetHouseRule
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
from ledger.notation.condition_verbs import (
    adjustment_arguments,
    condition_arguments,
    read_adjustment,
    read_condition,
)
from ledger.notation.grammar import EitherOrder, Many, Maybe, OneOf, Part, Phrase
from ledger.notation.phrases import (
    REVISING_CLAUSES,
    TimesReader,
    check_positive,
    read_copies,
    read_item_name,
    read_quantity,
    read_reason_and_amends,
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
    Number,
    Who,
)
from ledger.notation.verb import DefaultForm, Verbs
from ledger.notation.words import ANY_OTHER, to_number

VERBS = Verbs(shared_verbs.VERBS)
_NEW_POINTS = EitherOrder(ANY_STAT, N)
_ABILITY = KnownName(
    "CARD", lambda table, actors: [name for name, card in table.cards.items() if card.ability]
)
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
VERBS.wrap(lambda lose: UnlessPlaying(lose, lose.actors), "lose")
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


def _read_harm(line: NoDiceReader) -> Harm:
    actors = refs(line.who().actors)
    if points := read_points(line):
        to, amount = points.stat, points.points
    elif group := line.flag(*GROUPS):
        to, amount = group, line.number("the number of points")
    else:
        raise line.unexpected("a Stat, or body, mind or spirit,")
    reason, amends = read_reason_and_amends(line)
    return Harm(actors, to, check_positive(line, amount), reason=reason, amends=amends)


@VERBS.verb(
    "damage", _HARM, "Deal damage outright; no armor applies.", 'damage Mira body 2 "the fall"'
)
def _damage(line: NoDiceReader) -> Intent:
    return Damage(_read_harm(line), HARM)


@VERBS.verb("heal", _HARM, "Bring damaged points back.", 'heal Mira body 2 "a night of rest"')
def _heal(line: NoDiceReader) -> Intent:
    return Heal(_read_harm(line), HARM)


def _read_expense(line: NoDiceReader) -> Expense:
    actors, points = refs(line.who().actors), required_points(line)
    return Expense(
        actors, points.stat, check_positive(line, points.points), *read_reason_and_amends(line)
    )


@VERBS.verb(
    "spend",
    _EXPENSE,
    "Move available points to the Spent Stack.",
    'spend Mira FIT 1 "the long run"',
)
def _spend(line: NoDiceReader) -> Intent:
    return Spend(_read_expense(line))


@VERBS.verb("refund", _EXPENSE, "Move spent points back to available.", "refund Mira FIT 1")
def _refund(line: NoDiceReader) -> Intent:
    return Refund(_read_expense(line))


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


@VERBS.verb("raise", adjustment_arguments(STAT), "Add to a number on a sheet.", "raise Mira STR 1")
@VERBS.verb(
    "lower",
    adjustment_arguments(STAT),
    "Take from a number on a sheet.",
    "lower Mira AGI 2 until scene",
)
def _adjust(line: NoDiceReader) -> Intent:
    actors = line.who().actors
    return UnlessPlaying(read_adjustment(line, actors, lambda: read_stat(line), NUMBERS), actors)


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
