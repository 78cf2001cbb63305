"""Recording an amendment. A what-if works it out, and its line holds all that it changes."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import NoReturn

from ledger.core.accounts import CAMPAIGN
from ledger.core.actor import Actor, refs
from ledger.core.balances import BalanceChange, balances_of, changes_between
from ledger.core.draft import Draft, Intent
from ledger.core.event import postings_of
from ledger.core.events.amendments import BalancesAmended, EntriesAmended, Supposition
from ledger.core.journal import Journal
from ledger.core.rules.corrections import check_amends
from ledger.core.secrets import EVERYONE, GM, GM_ONLY, Audience, Sealed
from ledger.core.table import AnyTable
from ledger.core.values import grouped
from ledger.errors import RefusedError


def _refuse_to_roll(sides: int) -> NoReturn:
    raise RefusedError("An amendment rolls no dice. Give a number in their place.")


class Amend(Intent):
    supposed: dict[int, Supposition]
    is_secret: bool  # the players are not told which entries are amended
    is_open: bool  # they may read what is supposed
    today: tuple[Callable[[Draft], Intent], ...]  # each reads a line that makes up the difference

    def decide(self, draft: Draft) -> None:
        for entry in self.supposed:
            check_amends(draft, entry)
        # The lines' own events would tell the players how a foe's damage lies on its sheet.
        scratch = copy(draft)
        scratch.table = draft.table.with_the_dead_in_play()
        scratch.events, scratch.remarks, scratch.throw_die = [], [], _refuse_to_roll
        for read in self.today:
            read(scratch).decide(scratch)
        journal = Journal[Actor]()
        for posting in (posting for event in scratch.events for posting in postings_of(event)):
            journal.take_over(posting)
        changes = list(amended_balances(draft.table, scratch.table))
        draft.emit(
            EntriesAmended(
                Sealed(tuple(self.supposed), GM_ONLY if self.is_secret else EVERYONE),
                Sealed(tuple(self.supposed.values()), EVERYONE if self.is_open else GM_ONLY),
                postings=journal.postings(),
            )
        )
        for event in changes:
            draft.emit(event)


def amended_balances(before: AnyTable, after: AnyTable) -> Iterator[BalancesAmended]:
    """Yield the differences by audience. Everyone's and the GM's are there even if empty."""

    def audience_of(change: BalanceChange) -> Audience:
        secret = change.balance.secret
        if change.holder == CAMPAIGN:
            return GM_ONLY if secret else EVERYONE
        actor: Actor = after.actors[change.holder.id]
        return actor.sheet_audience(secret=secret)

    changed = [actor for actor in after.actors.values() if actor is not before.actors[actor.id]]
    old, new = before.seen_by(GM), after.seen_by(GM)  # a face-down card is none of its business
    changes = (
        change
        for holder in (*refs(changed), CAMPAIGN)
        for change in changes_between(
            holder, balances_of(old, holder.id), balances_of(new, holder.id)
        )
    )
    living = (actor for actor in changed if not before.actors[actor.id].dead)
    toggled = [actor for actor in living if actor.out != before.actors[actor.id].out]
    by_audience = grouped(changes, audience_of)
    for audience in dict.fromkeys([EVERYONE, GM_ONLY, *by_audience]):
        named = [actor for actor in toggled if actor.name_audience == audience]
        yield BalancesAmended(
            Sealed(tuple(by_audience.get(audience, ())), audience),
            Sealed(refs(actor for actor in named if actor.out), audience),
            Sealed(refs(actor for actor in named if not actor.out), audience),
        )
