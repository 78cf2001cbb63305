"""The verb that turns from one open contest to another."""

import re

from ledger.core.contests import Contest
from ledger.core.rules.contests import Cut
from ledger.core.table import AnyTable
from ledger.errors import AmbiguousError, RefusedError, rule_refusal
from ledger.notation.grammar import Actors
from ledger.notation.reader import AnyReader
from ledger.notation.slots import KnownName
from ledger.notation.verb import DefaultForm, Verbs
from ledger.text import excerpt, join_words

VERBS = Verbs()
_ADDRESS = re.compile(r"[0-9]+(\.[0-9]+)+")


def _no_such_contest(table: AnyTable, cause: str) -> RefusedError:
    if not table.set_aside:
        return rule_refusal("E11", cause, "None is set aside, so there is nothing to cut to.")
    addresses = join_words((each.address for each in table.set_aside), "or")
    return rule_refusal("E11", cause, f"Cut to {addresses}.")


def _address_comes_next(line: AnyReader) -> bool:
    """Return whether the next word is an address. An Actor with such a name needs its quotes."""
    return any(
        _ADDRESS.fullmatch(word.text) and not (word.quoted and line.is_name(word.text))
        for word in line.coming()[:1]
    )


def _read_by_address(line: AnyReader) -> Contest:
    address = line.take("an address").text
    for contest in line.known.contests:
        if address in (contest.address, contest.round_address):
            return contest
    raise _no_such_contest(line.table, f"No contest is open at {excerpt(address)}")


def _read_by_actor(line: AnyReader) -> Contest:
    actors = line.who("an address such as 2.1, or an Actor", spaces=True).actors
    found = {each.title: each for each in map(line.known.contest_of, actors) if each}
    if len(found) > 1:
        raise AmbiguousError(f"They are in {join_words(found)}. Name one Actor, or the address.")
    if not found:
        who = f"{actors[0].name} is" if len(actors) == 1 else "They are"
        raise _no_such_contest(line.table, f"{who} in no open contest")
    return found.popitem()[1]


def _read_contest(line: AnyReader, actors: Actors) -> Contest:
    """Read an open contest. It is recorded by its address, which gives no Actor away."""
    said, audience = list(line.said), line.line_audience
    contest = _read_by_address(line) if _address_comes_next(line) else _read_by_actor(line)
    line.said, line.line_audience = [*said, contest.address], audience
    return contest


def _ways_to_name(table: AnyTable, actors: object) -> list[str]:
    members = (table.actors.get(each) for contest in table.set_aside for each in contest.members)
    return [*(each.address for each in table.set_aside), *(a.name for a in members if a)]


VERBS.regular(
    "cut",
    [KnownName("ADDRESS-OR-ACTOR", _ways_to_name, reader=_read_contest, field="to", label="To")],
    "Turn to another open contest, and set aside the one in play.",
    "cut Mira",
    Cut,
    DefaultForm("Cut to another contest", "Story"),
)
