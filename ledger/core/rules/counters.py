"""Counters, sharing them out, and clocks (E1, E2, E15)."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger import limits
from ledger.core.accounts import Account, find_account
from ledger.core.actor import Actor, by_audience, refs
from ledger.core.draft import Draft, Intent
from ledger.core.events.counters import (
    ClockRemoved,
    ClockSet,
    ClockTicked,
    CounterBalance,
    CounterChange,
    CounterChanged,
    CounterGained,
    CounterPaid,
    CounterRemoved,
    CounterSet,
    CounterShared,
    Tick,
)
from ledger.core.journal import Journal
from ledger.core.rules.corrections import check_amends
from ledger.core.rules.items import names_beside
from ledger.core.rules.stashes import check_stash_stays_open
from ledger.core.secrets import EVERYONE, GM, GM_ONLY, Audience, Sealed
from ledger.core.values import grouped
from ledger.errors import Suggestion, TypingHint, rule_refusal
from ledger.text import counted

_NO_REASON = CounterChange(())
_Holding = tuple[Actor, Account]  # an Actor, and one of its counters as a line leaves it


def _emit_counters(
    draft: Draft,
    event: type[CounterChanged],
    counters: Iterable[_Holding],
    details: CounterChange = _NO_REASON,
) -> None:
    """Emit the events that give each Actor the counter that is paired with it."""
    actors = {actor.id: (actor, counter) for actor, counter in counters}
    for actor, counter in actors.values():
        _check_room(draft, actor.seen_by(draft.author), counter.name)
        check_stash_stays_open(actor, counter.name, secret=counter.secret)
    for batch in by_audience(actor for actor, _ in actors.values()):
        for secret in (False, True):
            journal, tallies = Journal[Actor](), []
            for actor, new in (actors[each.id] for each in batch):
                if new.secret == secret:
                    old = actor.counter(new.name)
                    if event is CounterGained and old and old.secret and not secret:
                        _move_aside(journal, actor, old)
                        old = None
                    journal.restate(actor, old, None if event is CounterRemoved else new, "E1")
                    tallies.append(
                        CounterBalance(actor.ref, new.balance - (old.balance if old else 0), new)
                    )
            if tallies:
                counting = replace(details, tallies=tuple(tallies))
                sealed = Sealed(counting, batch[0].sheet_audience(secret=secret))
                draft.emit(event(sealed, postings=journal.postings()))


def _move_aside(journal: Journal[Actor], actor: Actor, counter: Account) -> None:
    """Rename a secret counter, in postings alone, as one more event would tell of it (E16)."""
    name = next(each for each in names_beside(counter.name) if not actor.counter(each))
    journal.close_account(actor, counter, "E16")
    journal.restate(actor, None, replace(counter, name=name), "E16")


def _check_room(draft: Draft, actor: Actor, name: str) -> None:
    if not (draft.is_audit or actor.counter(name)):
        what = f"counters on {actor.name}"
        way_out = Suggestion("Take one off with: {}", "counter WHO NAME none")
        limits.enforce(len(actor.counters) + 1, limits.COUNTERS_ON_AN_ACTOR, what, way_out)


def _held_counter(actor: Actor, name: str) -> Account:
    if (counter := actor.counter(name)) is None:
        raise rule_refusal(
            "E1", f"{actor.name} has no {name}", Suggestion("Give them some with {}.", "gain")
        )
    return counter


def _check_limit(actor: Actor, counter: Account) -> None:
    limits.enforce(counter.balance, limits.COUNT, f"{counter.name} for {actor.name}")


class SetCounter(Intent):
    """Sets a counter, which keeps whatever the line does not mention."""

    actors: tuple[Actor, ...]
    name: str
    balance: int
    maximum: int | None
    has_maximum: bool  # the line gives one, or takes it away
    secret: bool | None

    def decide(self, draft: Draft) -> None:
        _emit_counters(
            draft, CounterSet, [(actor, self._counter_of(actor)) for actor in self.actors]
        )

    def _counter_of(self, actor: Actor) -> Account:
        old = actor.counter(self.name) or Account("counter", self.name)
        maximum = self.maximum if self.has_maximum else old.maximum
        if maximum is not None and self.balance > maximum:
            cause = (
                f"{self.balance:,} is over the maximum of {actor.name}'s {old.name}, {maximum:,}"
            )
            raise rule_refusal(
                "E1",
                cause,
                TypingHint(
                    f"Give less, or end the line with: max {self.balance}",
                    on_page="Give less, or raise the maximum.",
                ),
            )
        secret = old.secret if self.secret is None else self.secret
        return replace(old, balance=self.balance, maximum=maximum, secret=secret)


class RemoveCounter(Intent):
    actors: tuple[Actor, ...]
    name: str

    def decide(self, draft: Draft) -> None:
        emptied = [(a, replace(_held_counter(a, self.name), balance=0)) for a in self.actors]
        _emit_counters(draft, CounterRemoved, emptied)


class Gain(Intent):
    actors: tuple[Actor, ...]
    name: str
    amount: int
    details: CounterChange

    def decide(self, draft: Draft) -> None:
        check_amends(draft, self.details.amends)
        counters = [(actor, self._counter_of(draft, actor)) for actor in self.actors]
        if all(actor.counter(self.name) == counter for actor, counter in counters):
            actor, full = counters[0]
            cause = f"{actor.name}'s {full.name} is full, at {full.balance:,}"
            raise rule_refusal("E1", cause, Suggestion("Raise its maximum with {}.", "counter"))
        _emit_counters(draft, CounterGained, counters, self.details)

    def _counter_of(self, draft: Draft, actor: Actor) -> Account:
        counter = (actor.counter(self.name) or Account("counter", self.name)).plus(self.amount)
        if counter.maximum is not None and (over := counter.balance - counter.maximum) > 0:
            counter = counter.plus(-over)
            draft.remark(f"{actor.name} had no room for {over:,} of that {counter.name}.")
        _check_limit(actor, counter)
        return counter


def _amount_paid(payer: Actor, name: str, amount: int | None) -> int:
    """Return the amount, or with none all that the payer has. Refuse if it has too little."""
    counter = _held_counter(payer, name)
    if amount is None:
        return counter.balance
    if (has := counter.balance) < amount:
        cause = f"{payer.name} has {has:,} {counter.name}, not {amount:,}"
        more = f"give them {amount - has:,} more with {{}}."
        advice = f"Make it {has:,} or less, or {more}" if has else f"First {more}"
        raise rule_refusal("E1", cause, Suggestion(advice, "gain"))
    return amount


def _after_receiving(draft: Draft, payee: Actor, paid: list[_Holding], amount: int) -> Account:
    """Return the payee's counter. A maximum that the author cannot see is raised to fit (E16)."""
    secret = any(counter.secret for _, counter in paid) and not payee.stash
    new = Account("counter", paid[0][1].name, secret=secret)
    seen = payee.seen_by(draft.author).counter(new.name) or new
    if seen.maximum is not None and amount > (room := seen.maximum - seen.balance):
        cause = f"{payee.name} has room for {room:,} {seen.name}, not {amount:,}"
        raise rule_refusal(
            "E1", cause, Suggestion("Pay less, or raise the maximum with {}.", "counter")
        )
    _check_limit(payee, seen.plus(amount))
    if seen is new and payee.player and not secret:
        return new.plus(amount)  # if it joined a secret counter, the open sheet would show that
    counter = (payee.counter(new.name) or new).plus(amount)
    if counter.maximum is None:
        return counter
    return replace(counter, maximum=max(counter.maximum, counter.balance))


def _emit_payment(
    draft: Draft,
    event: type[CounterPaid],
    paid: list[_Holding],
    received: list[_Holding],
    details: CounterChange,
) -> None:
    """Emit both sides. Where one is secret, the other's event says neither with whom nor why."""
    unexplained = CounterChange((), amends=details.amends)
    is_paid_openly = not all(counter.secret for _, counter in paid)
    is_gms = draft.author == GM
    # A player sees none of a foe's counters, and must not learn which of them are secret.
    named = [
        payee
        for payee, counter in received
        if not (is_paid_openly and counter.secret and (is_gms or payee.player))
    ]
    paying = replace(details, others=refs(payee for payee in named if payee.known))
    _emit_counters(draft, event, paid, paying if named else unexplained)
    payers = [payer for payer, _ in paid]
    getting = replace(details, others=refs(payers) if all(each.known for each in payers) else ())
    from_secret = any(counter.secret for _, counter in paid)
    # A player's line has an event for each payee, so that their number tells of no secret.
    for batch in grouped(received, lambda each: each[1].secret if is_gms else each[0].id).values():
        is_explained = batch[0][1].secret or not from_secret
        _emit_counters(draft, CounterGained, batch, getting if is_explained else unexplained)


class Pay(Intent):
    payers: tuple[Actor, ...]
    name: str
    amount: int | None  # from each of them. None is all that each has
    payee: Actor | None
    details: CounterChange

    def decide(self, draft: Draft) -> None:
        check_amends(draft, self.details.amends)
        payee = self.payee
        payers = [actor for actor in self.payers if payee is None or actor.id != payee.id]
        if not payers:
            cause = f"{self.payers[0].name} is on both sides"
            raise rule_refusal("E1", cause, "Name another Actor to be paid.")
        amounts = [_amount_paid(payer, self.name, self.amount) for payer in payers]
        paid = [
            (payer, _held_counter(payer, self.name).plus(-amount))
            for payer, amount in zip(payers, amounts, strict=True)
            if amount
        ]
        if not paid:
            cause = f"{payers[0].name} has no {self.name} left"
            raise rule_refusal("E1", cause, "Name an Actor who has some.")
        if payee is None:
            _emit_counters(draft, CounterPaid, paid, self.details)
            return
        received = payee, _after_receiving(draft, payee, paid, sum(amounts))
        _emit_payment(draft, CounterPaid, paid, [received], self.details)


class Share(Intent):
    """Gives each receiver an equal share. The sharer keeps the remainder, and its own share."""

    sharer: Actor
    name: str
    amount: int | None  # None is all that the sharer has
    receivers: tuple[Actor, ...]
    reason: str | None

    def decide(self, draft: Draft) -> None:
        sharer, counter = self.sharer, _held_counter(self.sharer, self.name)
        others = [actor for actor in self.receivers if actor.id != sharer.id]
        if not others:
            cause = f"{sharer.name} has nobody to share with"
            raise rule_refusal("E15", cause, "Name another Actor to share it among.")
        amount, heads = _amount_paid(sharer, self.name, self.amount), len(self.receivers)
        share, remainder = divmod(amount, heads)
        if not share:
            cause = f"{amount:,} {counter.name} is too little to share among {heads:,}"
            raise rule_refusal("E15", cause, "Share more, or among fewer.")
        paid = [(sharer, counter.plus(-share * len(others)))]
        received = [(actor, _after_receiving(draft, actor, paid, share)) for actor in others]
        _emit_payment(draft, CounterShared, paid, received, CounterChange((), reason=self.reason))
        stays = f", and the remainder of {remainder:,} stays with {sharer.name}"
        draft.remark(f"Each share is {share:,} {counter.name}{stays if remainder else ''}.")


def _audience_of(clock: Account) -> Audience:
    return GM_ONLY if clock.secret else EVERYONE


class SetClock(Intent):
    name: str
    segments: int  # none takes the clock away
    secret: bool | None

    def decide(self, draft: Draft) -> None:
        old, journal = find_account(draft.table.clocks, "clock", self.name), Journal[Actor]()
        if self.segments:
            if not (old or draft.is_audit):
                way_out = Suggestion("Put one away with: {}", "clock NAME 0")
                limits.enforce(len(draft.table.clocks) + 1, limits.CLOCKS, "clocks", way_out)
            new = self._resized(old or Account("clock", self.name))
            journal.restate(None, old, new, "E2")
            draft.emit(ClockSet(Sealed(new, _audience_of(new)), postings=journal.postings()))
        elif old:
            journal.close_account(None, old, "E2")
            draft.emit(ClockRemoved(Sealed(old, _audience_of(old)), postings=journal.postings()))
        else:
            cause = f"There is no clock called {self.name} to take away"
            raise rule_refusal("E2", cause, "Give a new one at least 1 segment.")

    def _resized(self, clock: Account) -> Account:
        if clock.balance > self.segments:
            cause = f"{clock.name} has {clock.balance} filled, which is more than {self.segments}"
            raise rule_refusal(
                "E2", cause, Suggestion("Give it more segments, or {} it back first.", "tick")
            )
        secret = clock.secret if self.secret is None else self.secret
        return replace(clock, maximum=self.segments, secret=secret)


class TickClock(Intent):
    clock: Account
    change: int
    reason: str | None

    def decide(self, draft: Draft) -> None:
        clock, segments = self.clock, self.clock.maximum or 0
        stands = f"{clock.balance} of {segments}"
        if clock.is_full and self.change > 0:
            way_out = Suggestion("Turn it back with -1, or give it more segments with {}.", "clock")
            raise rule_refusal("E2", f"{clock.name} is full, at {stands}", way_out)
        if clock.balance + self.change < 0:
            cause = f"{clock.name} is at {stands}, and cannot go back by {-self.change}"
            advice = f"Turn it back by {clock.balance} or less."
            raise rule_refusal("E2", cause, advice if clock.balance else "It is empty already.")
        change, journal = min(self.change, segments - clock.balance), Journal[Actor]()
        if change < self.change:
            draft.remark(f"It had only {counted(change, 'segment')} left.")
        journal.add(None, clock, change, "E2")
        tick = Sealed(Tick(clock.plus(change), change, self.reason), _audience_of(clock))
        draft.emit(ClockTicked(tick, postings=journal.postings()))
