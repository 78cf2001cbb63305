"""The `expect` lines that every game has."""

from collections.abc import Collection

from ledger.core.actor import Actor
from ledger.core.draft import Expect
from ledger.notation.condition_verbs import ANY_CONDITION, HELD_CONDITION
from ledger.notation.counter_verbs import CLOCK, HELD_COUNTER, read_clock
from ledger.notation.grammar import Phrase
from ledger.notation.names import could_mean
from ledger.notation.phrases import read_count
from ledger.notation.reader import AnyReader
from ledger.notation.slots import N, OneActor

SHARED_WAYS = (
    Phrase(OneActor(), "counter", HELD_COUNTER, N),
    Phrase(OneActor(), "condition", HELD_CONDITION),
    Phrase(OneActor(), "no-condition", ANY_CONDITION),
    Phrase("clock", CLOCK, N),
)


def expect_clock(line: AnyReader, of_actors: Collection[str]) -> Expect | None:
    """Read `clock NAME N`, unless an Actor called clock is followed by one of `of_actors`."""
    if line.peek() != "clock" or line.left() != 3 or not line.at_number(2):
        return None
    is_actor = line.known.named("clock") or could_mean("clock", line.names())
    if is_actor and line.peek(1) in of_actors:
        return None
    line.flag("clock")
    clock = read_clock(line)
    return Expect(f"the clock {clock.name}", line.number(), clock.balance)


def expect_of(line: AnyReader, actor: Actor) -> Expect | None:
    """Read what any game can expect of an Actor: being out, a counter or a condition."""
    if line.flag("out"):
        return Expect(actor.name, "out", "out" if actor.out else "not out")
    if line.flag("counter"):
        name = line.new_name("a counter's name")
        counter = actor.counter(name)
        found = counter.balance if counter else f"{actor.name} has no such counter"
        return Expect(f"{actor.name}'s {name}", read_count(line, "a number"), found)
    if asked := line.flag("condition", "no-condition"):
        name = line.new_name("a condition's name")
        expected = "imposed" if asked == "condition" else "not imposed"
        found = "imposed" if actor.condition(name) else "not imposed"
        return Expect(f"{actor.name}'s condition {name}", expected, found)
    return None
