"""A split party: setting a contest aside, and cutting back to it (E11)."""

from collections.abc import Iterable

from ledger import limits
from ledger.core.actor import Actor
from ledger.core.contests import Contest
from ledger.core.draft import Draft, Intent
from ledger.core.events.contests import ContestResumed, ContestSetAside
from ledger.core.rules.sessions import ensure_session
from ledger.core.table import AnyTable
from ledger.errors import RefusedError, Suggestion, TypingHint, rule_refusal
from ledger.text import join_words


def _cut_to(contest: Contest) -> Suggestion:
    return Suggestion("The GM turns to it with: {}", f"cut {contest.address}")


def refusal_if_set_aside(table: AnyTable, actor: Actor) -> RefusedError | None:
    if contest := table.set_aside_with(actor):
        cause = f"{actor.name} is in {contest.title}, which is set aside"
        return rule_refusal("E11", cause, _cut_to(contest))
    return None


def refusal_if_in_a_contest(table: AnyTable, actor: Actor) -> RefusedError | None:
    """Return the refusal to seat an Actor in a second contest."""
    if (contest := table.contest_of(actor)) is None:
        return None
    cause = f"{actor.name} is in {contest.title}, which is still open, and can be in only one"
    end = f"end {contest.kind.lower()}"
    if contest is table.contest:
        way_out = Suggestion(
            "Have them {} it, bring others in with {}, or: {}", "leave", "join", end
        )
    else:
        way_out = Suggestion("First {}, and have them {} it.", f"cut {contest.address}", "leave")
    return rule_refusal(contest.SEATING_RULE, cause, way_out)


def _those_set_aside(table: AnyTable) -> str:
    titles = [contest.title for contest in table.set_aside]
    return f"{join_words(titles)} {'are' if titles[1:] else 'is'}"


def _cut_for(table: AnyTable) -> str:
    return f"cut {'ADDRESS' if table.set_aside[1:] else table.set_aside[0].address}"


def check_none_waits(table: AnyTable) -> None:
    """Refuse a line that needs a contest in play, if every open one is set aside."""
    if table.contest is None and table.set_aside:
        cause = f"Nothing has the table's attention, and {_those_set_aside(table)} set aside"
        raise rule_refusal("E11", cause, Suggestion("The GM turns back with: {}", _cut_for(table)))


def remark_on_those_set_aside(draft: Draft) -> None:
    """Remind whoever ended a contest that another waits."""
    if draft.table.set_aside:
        told = f"{_those_set_aside(draft.table)} still set aside"
        typed = f"{told}, until the GM's `{_cut_for(draft.table)}`."
        draft.remark(TypingHint(typed, on_page=f"{told}."))


def _set_aside(draft: Draft) -> None:
    """Set aside the contest in play, if there is one. It must be between Rounds."""
    if (contest := draft.table.contest) is None:
        return
    if under_way := draft.table.round_under_way():
        cause, way_out = under_way
        cause = f"{contest.title} can be set aside only between Rounds, and {cause}"
        raise rule_refusal("E11", cause, way_out)
    draft.emit(ContestSetAside(contest.kind, contest.address))


def make_way_for(draft: Draft, actors: Iterable[Actor]) -> None:
    """Set aside the contest in play for a new one among these Actors, or refuse that."""
    table = draft.table
    if table.contest and draft.rules < 3:
        way_out = Suggestion("Close it with: {}", f"end {table.contest.kind.lower()}")
        raise rule_refusal(
            table.contest.SEATING_RULE, f"{table.contest.title} is still open", way_out
        )
    for actor in actors:
        if refusal := refusal_if_in_a_contest(table, actor):
            raise refusal
    limits.enforce(len(table.contests) + 1, limits.OPEN_CONTESTS, "open contests", "End one first.")
    _set_aside(draft)


class Cut(Intent):
    to: Contest

    def decide(self, draft: Draft) -> None:
        if draft.table.address == self.to.round_address:
            cause = f"{self.to.title} already has the table's attention"
            raise rule_refusal("E11", cause, "Play on, or name one that is set aside.")
        ensure_session(draft)
        _set_aside(draft)
        draft.emit(ContestResumed(self.to.kind, self.to.address, self.to.round))
