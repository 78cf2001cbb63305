"""The verbs of counters and clocks."""

from collections.abc import Sequence

from ledger import limits
from ledger.core.accounts import Account, find_account
from ledger.core.actor import Actor
from ledger.core.draft import Intent
from ledger.core.events.counters import CounterChange
from ledger.core.rules.counters import (
    Gain,
    Pay,
    RemoveCounter,
    SetClock,
    SetCounter,
    Share,
    TickClock,
)
from ledger.core.rules.items import find_item
from ledger.errors import AmbiguousError, RefusedError, Suggestion, TypingHint, rule_refusal
from ledger.notation.arguments import read_arguments
from ledger.notation.grammar import Actors, EitherOrder, Maybe, OneOf
from ledger.notation.names import ARTICLES, could_mean, no_such_name
from ledger.notation.phrases import at_count, check_positive, join_name, read_count
from ledger.notation.reader import AnyReader
from ledger.notation.slots import (
    AMENDS,
    REASON,
    SECRECY,
    Amount,
    KnownName,
    N,
    Name,
    Number,
    OneActor,
    Targets,
    Who,
)
from ledger.notation.verb import DefaultForm, Verbs
from ledger.text import excerpt, key_of

VERBS = Verbs()
CLOCK = KnownName(
    names=lambda table, actors: [clock.name for clock in table.clocks],
    reader=lambda line, actors: read_clock(line),
    label="Clock",
)


def counters_of(actors: Sequence[Actor]) -> list[str]:
    return [counter.name for actor in actors for counter in actor.counters]


def _put_name_first(line: AnyReader, actors: Sequence[Actor], instead: str) -> None:
    """Rewrite `50 gold` as `gold 50`, and make one word of the name in `hero points 2`.

    `instead` is the word that may stand in place of the number.
    """

    def is_at_amount(ahead: int) -> bool:
        return at_count(line, ahead) or (
            line.peek(ahead) == instead and not at_count(line, ahead + 1)
        )

    is_all_first = line.peek() == instead == "all" and not any(
        key_of(name).split()[0] == "all" for name in counters_of(actors)
    )
    if (at_count(line) or is_all_first) and line.left() > 1 and not at_count(line, 1):
        number = line.take("the amount")
        line.quote_spelling(counters_of(actors))
        line.read_instead([line.take("a counter's name"), number, *line.coming()])
        line.echo()
        return
    if not is_at_amount(1) and (line.peek() == "and" or line.known.named(line.peek())):
        raise line.malformed(
            f"{excerpt(line.take('').text)} stands where a counter's name should be. "
            "Join several Actors with commas, and quote a name of several words."
        )
    join_name(line, is_at_amount)


def _read_any_counter(line: AnyReader, actors: Sequence[Actor]) -> str:
    """Read the name of a counter that may be new. It is never taken for a short form."""
    _put_name_first(line, actors, "none")
    typed, name = line.coming()[:1], line.take_name("a counter's name")
    in_use = {key_of(each): each for each in counters_of(list(line.table.actors.values()))}
    line.check_new(typed[0], in_use.values(), "counter")
    for actor in actors:
        if key_of(name) in map(key_of, actor.stats):
            cause = f"{name} is a pool on {actor.name}'s sheet, and no counter"
            raise rule_refusal(
                "E1", cause, Suggestion("Use {}, {}, {} or {}.", "heal", "damage", "raise", "set")
            )
    return line.say_name(in_use.get(key_of(name), name))


def _read_held_counter(line: AnyReader, payers: Sequence[Actor]) -> str:
    _put_name_first(line, payers, "all")
    if not (held := counters_of(payers)):
        cause = f"{payers[0].name} has no counter to pay from"
        raise rule_refusal(
            "E1",
            cause,
            Suggestion("Give them one with {}.", "gain"),
            Suggestion("For an item, use {}.", "lose"),
        )
    return line.choose(held, f"a counter of {payers[0].name}", "E1")


_ANY_COUNTER = Name(
    names=lambda table, actors: counters_of([*actors, *table.actors.values()]),
    reader=_read_any_counter,
    label="What",
    hint="Such as gold, experience or mana.",
    is_prefilled=True,
)
HELD_COUNTER = KnownName(
    names=lambda table, actors: counters_of(actors), reader=_read_held_counter, label="What"
)


_MOST = Number(reader=lambda line, actors: check_positive(line, read_count(line, "the maximum")))
_MAXIMUM = Maybe("max", OneOf(_MOST, "none"))


@VERBS.verb(
    "counter",
    OneOf(
        [Who(), EitherOrder(_ANY_COUNTER, N), _MAXIMUM, SECRECY],
        [Who(), _ANY_COUNTER, "none"],
    ),
    "Set a counter, such as gold or mana; none takes it away.",
    "counter Mira mana 3 max 5",
)
def _counter(line: AnyReader) -> Intent:
    actors = line.who().actors
    name = _read_any_counter(line, actors)
    if line.flag("none"):
        return RemoveCounter(actors, name)
    if line.at_signed():
        raise AmbiguousError(
            f"`counter` takes the new value, and {line.peek()} looks like a change (E1).",
            Suggestion("Leave out the sign, or use {} or {}.", "gain", "pay"),
            rule="E1",
        )
    balance = read_count(line, "the counter's value")
    most, secret = read_arguments([_MAXIMUM, SECRECY], line)
    maximum = None if most == "none" else most
    return SetCounter(actors, name, balance, maximum, most is not None, secret)


def _gain(
    actors: tuple[Actor, ...], name: str, amount: int, reason: str | None, amends: int | None
) -> Intent:
    """Refuse a name that more likely means an item, or a number on the sheet."""
    for actor in actors:
        if find_item(actor, name) and not actor.counter(name):
            raise AmbiguousError(
                f"{actor.name} holds an item called {name}, and no such counter (E1).",
                Suggestion("For more of the item, write {}.", f"item WHO NAME x{amount}"),
                Suggestion("For a counter, use {}.", "counter"),
                rule="E1",
            )
        if key_of(name) in map(key_of, actor.named_numbers()) and not actor.counter(name):
            raise AmbiguousError(
                f"{name} is a number on {actor.name}'s sheet, and no counter (E1).",
                Suggestion("To add to it, use {}.", "raise"),
                Suggestion("For a counter of the same name, use {}.", "counter"),
                rule="E1",
            )
    return Gain(actors, name, amount, CounterChange((), (), reason, amends))


VERBS.regular(
    "gain",
    [Who(), EitherOrder(_ANY_COUNTER, Amount()), REASON, AMENDS],
    "Add to a counter, which is made if need be.",
    'gain Mira gold 50 "the reward"',
    _gain,
    DefaultForm("Gain", "Gear and money"),
)


def _read_payee(line: AnyReader, payers: Sequence[Actor]) -> Actor:
    line.quote_spelling(line.names())
    word = line.peek()
    could_be_name = word not in ARTICLES and could_mean(word, line.names())
    if word and not could_be_name and key_of(word) not in map(key_of, line.names()):
        refusal = no_such_name(line.take("").text, line.names(), "an Actor", "E1")
        way_out = TypingHint("To pay someone who has no sheet, put all from `to` on in quotes.")
        raise RefusedError(refusal.message, way_out, rule="E1")
    payee: Actor = line.actor()
    return payee


_HOW_MUCH = EitherOrder(HELD_COUNTER, OneOf(Amount(), "all"))
VERBS.regular(
    "pay",
    [
        Who(label="Who pays", having=HELD_COUNTER),
        _HOW_MUCH,
        Maybe("to", OneActor(reader=_read_payee, field="to", label="To")),
        REASON,
        AMENDS,
    ],
    "Take from a counter, perhaps for another Actor's.",
    'pay Mira gold 5 to Guard1 "a bribe"',
    lambda payers, name, amount, payee, reason, amends: Pay(
        payers,
        name,
        None if amount == "all" else amount,
        payee,
        CounterChange((), (), reason, amends),
    ),
    DefaultForm("Pay", "Gear and money"),
    for_players=True,
)
VERBS.regular(
    "share",
    [
        OneActor(label="From", having=HELD_COUNTER),
        _HOW_MUCH,
        "among",
        Targets(field="among", label="Among"),
        REASON,
    ],
    "Share a counter out equally; the remainder stays.",
    "share Mira gold 6 among Mira,Guard1",
    lambda sharer, name, amount, receivers, reason: Share(
        sharer, name, None if amount == "all" else amount, receivers, reason
    ),
    DefaultForm("Share out", "Gear and money", "The shares are equal, and the remainder stays."),
    for_players=True,
)


def _read_any_clock(line: AnyReader, actors: Actors) -> str:
    join_name(line, line.at_number)
    typed, name = line.coming()[:1], line.take_name("the clock's name")
    old = find_account(line.table.clocks, "clock", name)
    line.check_new(typed[0], (clock.name for clock in line.table.clocks), "clock")
    line.say_name(old.name if old else name)
    return name


def _read_segments(line: AnyReader, actors: Actors) -> int:
    segments = line.number("the number of segments")
    line.skip("segments")
    return segments


VERBS.regular(
    "clock",
    [
        Name(names=CLOCK.names, reader=_read_any_clock),
        Number("SEGMENTS", reader=_read_segments),
        SECRECY,
    ],
    "Start or resize a clock; 0 segments take it away.",
    'clock "The alarm" 4',
    SetClock,
)


def read_clock(line: AnyReader) -> Account:
    clocks: dict[str, Account] = {clock.name: clock for clock in line.table.clocks}
    if not clocks:
        raise rule_refusal(
            "E2", "There is no clock", Suggestion("Start one with: {}", "clock NAME SEGMENTS")
        )
    return clocks[line.choose_spaced(clocks, "a clock", "E2")]


def _read_ticks(line: AnyReader, actors: Sequence[Actor]) -> int:
    change = line.signed() if line.at_number() else 1
    check_positive(line, abs(change))
    return change


_TICKS = Number(
    "N|-N",
    reader=_read_ticks,
    field="segments",
    label="Segments",
    hint="Below 0 turns it back.",
    least=-limits.NUMBER,
    default=1,
)
VERBS.regular(
    "tick",
    [CLOCK, Maybe(_TICKS), REASON],
    "Fill a clock's next segments, or empty them again.",
    'tick "The alarm" 2 "a dropped lantern"',
    TickClock,
    DefaultForm("Tick a clock", "Story"),
)
