"""No-Dice's verbs that make and change sheets and cards, and that hide and show Actors."""

from msgspec.structs import replace

from ledger.core.actor import refs
from ledger.core.dice import Formula
from ledger.core.draft import Intent
from ledger.core.rules.actors import AddActors, SetPlayer
from ledger.core.rules.harm import SetStat
from ledger.core.rules.house_rules import SetHouseRule
from ledger.core.values import Bonus, Points
from ledger.errors import AmbiguousError, RefusedError, rule_refusal
from ledger.games.no_dice.actor import NoDiceArrival
from ledger.games.no_dice.cards import HOUSE_RULES, Card
from ledger.games.no_dice.events.definitions import NoDiceActorsAdded, NoDiceActorsReturned
from ledger.games.no_dice.events.points import Expense
from ledger.games.no_dice.notation.phrases import (
    ANY_STAT,
    CARD,
    GROUP,
    STAT,
    STAT_ROLES,
    TRAITS,
    NoDiceReader,
    PointsReader,
    Stat,
    drop_commas_between_stats,
    joined_points,
    read_card,
    read_points,
    read_stat,
    required_points,
)
from ledger.games.no_dice.notation.subjects import Subjects
from ledger.games.no_dice.rules.concealment import Hide, Show
from ledger.games.no_dice.rules.damage import HARM
from ledger.games.no_dice.rules.deaths import NoDiceKill
from ledger.games.no_dice.rules.definitions import DefineCard
from ledger.games.no_dice.rules.sheet_changes import (
    NUMBERS,
    ChooseSoak,
    Refund,
    RemoveStat,
    SetAbility,
    Spend,
    UnlessPlaying,
)
from ledger.games.no_dice.stats import GROUPS, SPELLINGS
from ledger.notation import shared_verbs
from ledger.notation.cast_verbs import death_verbs
from ledger.notation.condition_verbs import adjustment_verbs, condition_verb
from ledger.notation.dice import at_dice, read_amount_dice
from ledger.notation.grammar import Actors, EitherOrder, Many, Maybe, OneOf, Phrase
from ledger.notation.names import checked_name
from ledger.notation.phrases import REVISING_CLAUSES, check_positive, read_copies, read_revision
from ledger.notation.sheet_verbs import harm_verbs, item_verb, show_verb
from ledger.notation.slots import (
    AMENDS,
    COPIES,
    NEW_PLAYER,
    OWNER,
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
from ledger.notation.verb import DefaultForm, Verbs
from ledger.notation.words import ANY_OTHER, to_number
from ledger.text import key_of

VERBS = Verbs(shared_verbs.VERBS)
_NEW_POINTS = EitherOrder(ANY_STAT, N)
_ABILITY = KnownName(
    "CARD", lambda table, actors: [name for name, card in table.cards.items() if card.ability]
)
_CARDS = KnownName("CARD,...", CARD.names, commas=True)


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
    OneOf([Who(), _NEW_POINTS], [Who(), ANY_STAT, "none"], [Who(), OWNER]),
    "Change a sheet, or whose Actor it is.",
    "set Mira STR 4",
)
def _set(line: NoDiceReader) -> Intent:
    actors = line.who().actors
    if line.flag("player"):
        return UnlessPlaying(SetPlayer(actors, line.player()), actors)
    if line.peek() in SPELLINGS and line.peek(1) == "none":
        removal = RemoveStat(actors, read_stat(line))
        line.keyword("none")
        return UnlessPlaying(removal, actors)
    for stat_at, number_at in ((0, 1), (1, 0)):
        if stat := SPELLINGS.get(line.peek(stat_at)):
            maxima = {actor.name: actor.pool(stat).maximum for actor in actors}
            _refuse_a_change(line, number_at, stat, maxima)
    points = required_points(line)
    return UnlessPlaying(SetStat(actors, points.stat, points.points, HARM), actors)


def _read_bonus(line: NoDiceReader) -> Bonus:
    typed, card = line.peek(), read_card(line)
    line.check_once(card.name)
    if typed in SPELLINGS:
        way_out = f"For the card, write {card.name}. To change a Stat, use `raise` or `condition`."
        raise rule_refusal("P5", "An item adds to a card, and never to a Stat", way_out)
    if card.arms and line.peek().isdecimal():
        raise AmbiguousError(
            f"This could be armor, or a bonus to the card {card.name}. "
            f"Write `armor {line.peek()}` or `{card.name} +{line.peek()}`."
        )
    return Bonus(card.name, line.signed())


VERBS |= item_verb([Many(CARD, SIGNED)], _read_bonus, N.read, "item Mira dagger strike +2")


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
    revision = read_revision(line, line.clauses(REVISING_CLAUSES))
    return SetAbility(actors, card, level, revision)


VERBS.regular(
    "rule",
    OneOf(*(Phrase(rule, OneOf(*values)) for rule, values in HOUSE_RULES.items())),
    "Set a house rule, from this entry on.",
    "rule turn-order free",
    lambda rule_and_value: SetHouseRule(*rule_and_value),
)


def _read_stats(line: NoDiceReader, actors: Actors) -> tuple[str, ...]:
    drop_commas_between_stats(line)
    stats: list[str] = []
    while not stats or line.more():
        line.check_once(stat := read_stat(line))
        stats.append(stat)
    return tuple(stats)


VERBS.regular(
    "soak",
    [Subjects(), Stat("STAT...", spaces=True, reader=_read_stats)],
    "Choose the order in which damage fills Stats.",
    "soak Mira STR FIT AGI",
    lambda who, stats: ChooseSoak(who.actors, stats),
    for_players=True,
)


def _read_harm(line: NoDiceReader) -> tuple[str, int | Formula]:
    kinds = (*SPELLINGS, *GROUPS)
    if at_dice(line) and line.peek(1) in kinds:
        dice, kind, *rest = line.coming()
        line.read_instead([kind, dice, *rest])
    if line.peek() in kinds and at_dice(line, 1):
        return line.flag(*GROUPS) or read_stat(line), read_amount_dice(line)
    points = read_points(line)
    if points is None and (group := line.flag(*GROUPS)):
        points = Points(group, line.number("the number of points"))
    if points is None:
        raise line.unexpected("a Stat, or body, mind or spirit,")
    return points.stat, check_positive(line, points.points)


VERBS |= harm_verbs(
    OneOf(STAT, GROUP),
    _read_harm,
    HARM,
    "Heal all damage, and drop maintained cards.",
    ('damage Mira body 2 "the fall"', 'heal Mira body 2 "a night of rest"', "rest Mira"),
)


def _read_expense(line: NoDiceReader, actors: Actors) -> tuple[str, int]:
    points = required_points(line)
    return points.stat, check_positive(line, points.points)


_POINTS = Number(field="points", label="Points", least=1, default=1)
_EXPENSE = (Who(), EitherOrder(STAT, _POINTS, reader=_read_expense), REASON, AMENDS)
VERBS.regular(
    "spend",
    _EXPENSE,
    "Move available points to the Spent Stack.",
    'spend Mira FIT 1 "the long run"',
    lambda actors, points, *clauses: Spend(Expense(refs(actors), *points, *clauses)),
    DefaultForm("Spend or refund", "Health", ways={"spend": "Spend", "refund": "Refund"}),
)
VERBS.regular(
    "refund",
    _EXPENSE,
    "Move spent points back to available.",
    "refund Mira FIT 1",
    lambda actors, points, *clauses: Refund(Expense(refs(actors), *points, *clauses)),
)


VERBS |= condition_verb(
    (CARD, STAT),
    lambda line, actors: read_stat(line) if line.peek() in SPELLINGS else read_card(line).name,
    "condition Mira dazed strike -2 rounds 2",
)


VERBS |= adjustment_verbs(
    STAT,
    lambda line, actors: read_stat(line),
    NUMBERS,
    ("raise Mira STR 1", "lower Mira AGI 2 until scene"),
)
VERBS |= death_verbs(NoDiceKill, NoDiceActorsReturned)
VERBS |= show_verb(Show, "show Guard3")
for _name in ("raise", "lower", "lose"):
    VERBS.wrap(lambda change: UnlessPlaying(change, change.actors), _name)
for _name in ("rest", "retire"):
    VERBS.wrap(lambda change: UnlessPlaying(change, change.actors, unseated=True), _name)
VERBS.wrap(lambda give: UnlessPlaying(give, (give.giver, give.receiver)), "give")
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


@VERBS.verb(
    "card",
    [
        Name(),
        *(Maybe(role, ANY_STAT) for role in STAT_ROLES),
        *map(Maybe, TRAITS),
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
            **dict.fromkeys(STAT_ROLES, lambda: read_stat(line)),
            **dict.fromkeys(TRAITS),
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
