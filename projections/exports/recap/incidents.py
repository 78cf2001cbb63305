"""The shared events that are worth a recap's words, outside fights."""

from collections.abc import Iterator, Sequence
from functools import singledispatch

from ledger.core.event import Event
from ledger.core.events import actors, counters, harm, items, sessions
from ledger.core.secrets import EVERYONE, GM
from ledger.core.values import Ref
from projections.exports.recap.beats import Beat, Rank
from projections.exports.recap.parts import Note
from projections.exports.recap.words import do, name_of_clock, who
from projections.narration.narrative import for_reason
from projections.narration.words import quantity_of, the
from projections.visibility import SeenStep


def in_party(refs: Sequence[Ref], step: SeenStep) -> list[Ref]:
    present = step.after.table.present(refs) or step.before.table.present(refs)
    return [actor.ref for actor in present if actor.player]


@singledispatch
def beats_of(_event: Event, _step: SeenStep) -> Iterator[Beat]:
    yield from ()


@beats_of.register
def _(event: sessions.NoteAdded, step: SeenStep) -> Iterator[Beat]:
    if (note := event.note.value) is None:
        return
    private, author = event.note.audience != EVERYONE, step.entry.author.value
    marks = ["correction"] if note.amends else []
    if author not in (None, GM):
        marks.append(f"from {author}")
    if private:
        marks.append(f"for {note.to} only" if note.to else "secret")
    if note.about:
        marks.append(f"about {note.about.name}")
    label = ", ".join(marks)
    rank = Rank.VITAL if note.amends or note.to == step.viewer else Rank.NOTE
    yield Beat(Note(note.text, label[:1].upper() + label[1:], private), rank)


@beats_of.register
def _(event: actors.ActorsAdded, _step: SeenStep) -> Iterator[Beat]:
    if (arrival := event.arrival.value) and arrival.player:
        joining = do(arrival.actors, "joins", "join")
        yield Beat((f"{joining} the party, played by {arrival.player}.",), Rank.VITAL)


@beats_of.register
def _(event: actors.PlayerSet, step: SeenStep) -> Iterator[Beat]:
    if (handover := event.handover.value) and handover.player:
        yield Beat((f"{handover.player} now plays {who(handover.actors)}.",), Rank.EVENT)


@beats_of.register
def _(event: actors.ActorsRetired, step: SeenStep) -> Iterator[Beat]:
    if leaving := in_party(event.actors.value or (), step):
        yield Beat((f"{do(leaving, 'leaves', 'leave')} the party.",), Rank.VITAL)


@beats_of.register
def _(event: actors.ActorRenamed, step: SeenStep) -> Iterator[Beat]:
    if (new := event.renaming.value) and step.after.table.actors[new.actor.id].known:
        yield Beat((f"{new.actor.name} is now known as {new.name}.",), Rank.EVENT)


@beats_of.register
def _(event: harm.DamageDealt, step: SeenStep) -> Iterator[Beat]:
    if (blow := event.harm.value) is None:
        return
    why = for_reason(blow.reason)
    if blow.toggled:
        rank = Rank.VITAL if in_party(blow.toggled, step) else Rank.EVENT
        yield Beat((f"{do(blow.toggled, 'is', 'are')} put out", *why), rank)
    elif blow.reason and not blow.amends:
        yield Beat((f"{do(blow.actors, 'is', 'are')} hurt", *why), Rank.DETAIL)


def _recovery(back: Sequence[Ref], reason: str | None, step: SeenStep) -> Iterator[Beat]:
    if back:
        rank = Rank.VITAL if in_party(back, step) else Rank.EVENT
        yield Beat((f"{do(back, 'is', 'are')} back in action", *for_reason(reason)), rank)


@beats_of.register
def _(event: harm.DamageHealed, step: SeenStep) -> Iterator[Beat]:
    if cure := event.harm.value:
        yield from _recovery(cure.toggled, cure.reason, step)
        if cure.reason and not (cure.toggled or cure.amends):
            healed = f"{do(cure.actors, 'is', 'are')} healed"
            yield Beat((healed, *for_reason(cure.reason)), Rank.DETAIL)


@beats_of.register
def _(event: harm.DamageMended, step: SeenStep) -> Iterator[Beat]:
    if rest := event.rest.value:
        yield from _recovery(rest.toggled, None, step)


@beats_of.register
def _(event: counters.ClockTicked, _step: SeenStep) -> Iterator[Beat]:
    if (tick := event.tick.value) and tick.clock.is_full:
        clock = name_of_clock(tick.clock)
        yield Beat((*clock, " is full", *for_reason(tick.reason)), Rank.VITAL)


@beats_of.register
def _(event: counters.CounterPaid, step: SeenStep) -> Iterator[Beat]:
    """A bargain with someone is part of the story. The sums are left to the gains and losses."""
    payments = [e for e in step.entry.events if isinstance(e, counters.CounterPaid)]
    seen = [each.counting.value for each in payments if each.counting.value]
    # Each player's Actors pay in an event of their own, and the first tells of them all.
    if seen and (paid := seen[0]) is event.counting.value and paid.reason and not paid.amends:
        payers = [tally.actor for each in seen for tally in each.tallies]
        if paid.others and bool(in_party(payers, step)) != bool(in_party(paid.others, step)):
            bargain = f"{do(payers, 'pays', 'pay')} {who(paid.others)}"
            yield Beat((bargain, *for_reason(paid.reason)), Rank.DETAIL)


def _received(takers: Sequence[Ref], what: str, giver: Ref | None, step: SeenStep) -> list[Beat]:
    """A prize that is won and handed on nets to nothing, and may be what the session was for."""
    if giver and in_party(takers, step) and not in_party([giver], step):
        return [Beat((f"{do(takers, 'gets', 'get')} {what} from {giver.name}.",), Rank.NOTE)]
    return []


def _given(givers: Sequence[Ref], what: str, taker: Ref | None, step: SeenStep) -> list[Beat]:
    if taker and in_party(givers, step) and not in_party([taker], step):
        return [Beat((f"{do(givers, 'gives', 'give')} {what} to {taker.name}.",), Rank.NOTE)]
    return []


@beats_of.register
def _(event: items.ItemGained, step: SeenStep) -> Iterator[Beat]:
    if got := event.holding.value:
        yield from _received(got.actors, the(got.item.name), got.giver, step)


@beats_of.register
def _(event: items.ItemLost, step: SeenStep) -> Iterator[Beat]:
    if fate := event.fate.value:
        yield from _given(fate.actors, the(fate.item), fate.receiver, step)


@beats_of.register
def _(event: items.QuantityGained, step: SeenStep) -> Iterator[Beat]:
    if lot := event.lot.value:
        yield from _received(lot.actors, quantity_of(lot.item.name, lot.quantity), lot.other, step)


@beats_of.register
def _(event: items.QuantityLost, step: SeenStep) -> Iterator[Beat]:
    if lot := event.lot.value:
        yield from _given(lot.actors, quantity_of(lot.item.name, lot.quantity), lot.other, step)
