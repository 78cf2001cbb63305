"""`expect`, in the 2d6 game."""

from ledger.core.draft import Expect, Intent
from ledger.games.two_d6.notation import TwoD6Reader
from ledger.games.two_d6.notation.sheet_parts import SCORE, SKILL
from ledger.games.two_d6.table import TwoD6Actor
from ledger.games.two_d6.values import HP
from ledger.notation import expectations
from ledger.notation.grammar import OneOf
from ledger.notation.slots import N, OneActor
from ledger.notation.verb import Verbs

VERBS = Verbs()


@VERBS.verb(
    "expect",
    OneOf(
        [OneActor(), HP, N],
        [OneActor(), "out"],
        [OneActor(), "check", OneOf("success", "failure", "critical")],
        [OneActor(), "check", "total", N],
        [OneActor(), "score", SCORE, N],
        [OneActor(), "skill", SKILL, N],
        [OneActor(), "actions", N],
        *expectations.SHARED_WAYS,
    ),
    "Fail unless the table agrees. Records nothing.",
    "expect Sasha hp 12",
)
def _expect(line: TwoD6Reader) -> Intent:
    if clock := expectations.expect_clock(line, ("hp", "actions")):
        return clock
    actor = line.actor()
    if of_any_game := expectations.expect_of(line, actor):
        return of_any_game
    what = line.keyword("hp", "out", "check", "score", "skill", "actions")
    if what == "hp":
        return Expect(f"{actor.name}'s hp", line.number(), "none" if actor.hp is None else actor.hp)
    if what == "actions":
        return Expect(f"{actor.name}'s actions", line.number(), line.table.actions_left(actor))
    if what == "check":
        return _expect_check(line, actor)
    name = line.new_name(f"a {what}")
    number = actor.score(name) if what == "score" else actor.modifier(name)
    found = number.value if number else f"{actor.name} has no such {what}"
    return Expect(f"{actor.name}'s {name}", line.signed(), found)


def _expect_check(line: TwoD6Reader, actor: TwoD6Actor) -> Intent:
    asked, side = line.keyword("success", "failure", "critical", "total"), actor.last_check
    expected = line.signed() if asked == "total" else asked
    found: int | str
    if side is None:
        found = f"{actor.name} has made no check"
    elif asked == "total":
        found = side.total
    elif asked == "critical":
        found = "critical" if side.critical else "not critical"
    else:
        found = "success" if side.success else "failure"
    return Expect(f"{actor.name}'s latest check", expected, found)
