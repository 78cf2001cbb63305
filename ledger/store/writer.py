"""Adding entries to one campaign, inside a transaction that holds its lock."""

import secrets
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import lru_cache

from ledger.campaign import Campaign, Decision, Step
from ledger.errors import RefusedError
from ledger.notation.lexer import SplitLine, Word
from ledger.notation.reader import NO_BESTIARY, Bestiary
from ledger.store.history import History, StoredPast, is_snapshot_due

_BATCH = 500  # entries to a statement
# A snapshot costs as much as its cast is large, so a long request spaces its own out to match.
_ACTORS_TO_AN_EVENT = 4


Follower = Callable[[Sequence[Step]], None]  # stages its writes for these new entries


def throw_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Writer:
    """Decides lines one after another, and stages their events, snapshots and projections."""

    def __init__(
        self,
        history: History,
        followers: Sequence[Follower],
        campaign: Campaign,
        bestiary: Bestiary = NO_BESTIARY,
    ) -> None:
        self._history = history
        self._bestiary = bestiary
        self._followers = followers
        # An undo asks for its table twice: to be decided, and to be applied.
        table_after = lru_cache(1)(lambda entry: history.at(campaign.id, entry).table)
        self._past = StoredPast(history, campaign.id, table_after)
        self._batch: list[Step] = []
        self._next_snapshot = 0  # the version before which only an undo takes one
        self._owes_snapshot = False
        self.campaign = campaign

    def write(self, words: list[Word], *, author: str, from_file: bool) -> Step | None:
        """Decide a line and add its entry. Return None for a line that records nothing."""
        decision = self.campaign.decide(
            words,
            past=self._past,
            throw_die=throw_die,
            author=author,
            from_file=from_file,
            rules=self._earlier_rules(words),
            bestiary=self._bestiary,
        )
        return self.add(decision) if decision.events else None

    def _earlier_rules(self, words: list[Word]) -> int | None:
        """Return the version that the line's file asks for, unless that is today's."""
        stated = words.rules if isinstance(words, SplitLine) else None
        latest = self.campaign.game.rules_version
        if stated and stated > latest:
            raise RefusedError(
                f"This file is for version {stated} of the rules, and this program has version "
                f"{latest}. Upgrade the program."
            )
        return None if stated == latest else stated

    def add(self, decision: Decision) -> Step:
        before, time = self.campaign, datetime.now(UTC).isoformat(timespec="microseconds")
        entry = self._history.save(before, decision.as_entry(before.entry + 1, time))
        self.campaign = before.apply(entry, self._past.table_after)
        self._batch.append(step := Step(entry, before, self.campaign, decision.remarks))
        self._owes_snapshot |= is_snapshot_due(step)
        is_undo = self.campaign.last_undo == entry.number
        if is_undo or self.campaign.version >= self._next_snapshot:
            self._take_due_snapshot()
        if len(self._batch) >= _BATCH:
            self._run_followers()
            self._history.db.flush()
        return step

    def finish(self) -> None:
        """Stage all that is still held back."""
        self._take_due_snapshot()
        self._run_followers()

    def _take_due_snapshot(self) -> None:
        if self._owes_snapshot:
            self._history.take_snapshot(campaign := self.campaign)
            gap = len(campaign.table.actors) // _ACTORS_TO_AN_EVENT
            self._owes_snapshot, self._next_snapshot = False, campaign.version + gap

    def _run_followers(self) -> None:
        if steps := self._batch:
            self._batch = []
            for follow in self._followers:
                follow(steps)
