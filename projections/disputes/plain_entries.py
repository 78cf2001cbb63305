"""Supposing other lines in place of an entry that only moved balances."""

from ledger.core.balances import balances_of
from ledger.core.entry import Entry
from ledger.core.event import Event, actors_named
from ledger.core.events.counters import CounterSet
from ledger.core.table import AnyTable
from ledger.errors import ForbiddenError, RefusedError, Suggestion, TypingHint
from ledger.games import game_of
from ledger.notation.amending import PLAIN_VERBS
from ledger.text import join_words, key_of
from projections.disputes.comparison import Comparison
from projections.disputes.versions import (
    Lines,
    PastEntry,
    Version,
    after_lines,
    is_none,
    line_and_sender,
    seen_as,
    verb_of,
)
from projections.narration.lines import Line
from projections.renamings import renamings_in
from projections.view import View


def plain_what_if(view: View, past: PastEntry, lines: Lines) -> Comparison:
    """Decide the lines in the entry's place. With none, those of its latest amendment."""
    entry, table = past.entry, past.table
    if masked := [
        actor.name for actor in table.present(actors_named(entry.events)) if actor.masked
    ]:
        raise ForbiddenError(f"Only the GM sees {min(masked)}'s sheet. Raise a dispute instead.")
    lines = [] if is_none(lines) else lines or past.lines_with([])
    game = game_of(view.listing.system)
    if any(verb_of(line) not in PLAIN_VERBS for line in lines):
        verbs = join_words((verb for verb in PLAIN_VERBS if verb in game.verbs), "or")
        raise RefusedError(
            f"In place of entry {entry.number}, suppose a line that begins with {verbs}. "
            "If it should not have been recorded at all, suppose: none"
        )
    _, sender = line_and_sender(entry)
    draft, supposed = after_lines(game, table, lines, entry.rules, sender)
    events = seen_as(entry, draft.events, view.viewer)
    _check_renames_nothing(entry, events)
    _check_redefines_nothing(entry, view.table_view(entry.number).table, draft.table, events)

    def told(events: tuple[Event, ...]) -> str:
        story = view.read_side.narrator.brief_story_of(events) if events else []
        return " ".join(line.text for line in story) or "Nothing."

    stands, would_be, label = told(past.events), told(events), f"Entry {entry.number}"
    version = Version(
        entry,
        tuple(supposed),
        table,
        events,
        draft.table,
        is_plain=True,
        differs=stands != would_be,
    )
    return Comparison(
        address=table.address,
        lines=supposed or ["none"],
        versions=[version],
        real=past.events,
        imagined=events,
        was={label: stands},
        would={label: would_be},
        rows=[Line(stands, lead="As it stands:  "), Line(would_be, lead="It would be:   ")],
    )


def _check_renames_nothing(entry: Entry, supposed: tuple[Event, ...]) -> None:
    for holder, _, name, _ in set(renamings_in(supposed)) - set(renamings_in(entry.events)):
        raise RefusedError(
            f"{holder.name}'s secret {name} would have taken another name, which an amendment "
            "cannot give it (E16).",
            TypingHint(
                "Suppose `none` instead, and have the player send the right line.",
                on_page="Press “It never happened”, and have the player do it again.",
            ),
            rule="E16",
        )


def _check_redefines_nothing(
    entry: Entry, played: AnyTable, imagined: AnyTable, supposed: tuple[Event, ...]
) -> None:
    """Refuse what differs in more than its amount, as only amounts are carried forward."""
    events = (*entry.events, *supposed)
    moved_aside = {(each.holder.id, each.kind, key_of(each.old)) for each in renamings_in(events)}
    sets_maximum = any(isinstance(event, CounterSet) for event in events)  # a payment may raise it
    for holder in actors_named(events):
        was, would = (balances_of(table, holder.id) for table in (played, imagined))
        for key in sorted(was.keys() & would.keys()):
            old, new = was[key], would[key]
            if (holder.id, *key) in moved_aside:
                continue
            if old.secret != new.secret:
                what = "be secret" if new.secret else "be in the open"
            elif old.item != new.item:
                what = "be of another kind"
            elif sets_maximum and old.maximum != new.maximum:
                what = "have another maximum"
            else:
                continue
            raise RefusedError(
                f"{holder.name}'s {old.name} would {what}, and an amendment changes only amounts.",
                Suggestion("Change that from now on, with {}.", old.kind),
            )
