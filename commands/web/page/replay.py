"""A replay in steps, as a page draws it, and the one that the GM has put on the shared screen."""

from collections.abc import Iterator

from commands.entry.forms.supposing import ways_to_suppose
from commands.web.page.context import PageContext
from commands.web.page.log import log_item
from commands.web.page.results import page_happenings
from ledger.core.values import Value
from ledger.errors import RefusedError
from projections.disputes.references import (
    checked_reference,
    ends_a_round,
    entry_at,
    rounds_of,
)
from projections.disputes.replay import RoundReplay, by_phase, replay_entry, replay_round
from projections.disputes.what_if import can_be_corrected
from projections.narration.lines import Json
from projections.view import View
from projections.visibility import LogEntry

Place = tuple[int, int]  # of a step: its entry, and its Phase or 0


class ShownReplay(Value):
    """A notice for the shared screen. The step is one of those that the public sees."""

    at: str
    step: int
    last_entry: int | None = None  # of the replay, which leaves the screen if this is undone


def shown(page: PageContext) -> ShownReplay | None:
    for notice in page.seat.board.read(ShownReplay):
        if not (notice.last_entry and page.view.logged(notice.last_entry).struck_by):
            return notice
    return None


def for_the_screen(own: View, public: View, at: str, step: int) -> ShownReplay:
    """Return the notice that shows the public as much of a replay as the GM has stepped through."""
    with own.reading():
        replay = replay_at(own, at)
        reached = [place for place, _ in steps_of(own, replay)][: step + 1]
        last = own.logged(replay.after.entry)
    with public.reading():
        seen = list(steps_of(public, replay_at(public, replay.address)))
    if not any(each["happenings"] or each["entries"] for _, each in seen):
        raise RefusedError("The players may see none of this, so the shared screen would be empty.")
    # The public may have fewer steps, so its own are counted up to the same place.
    step = sum(place <= max(reached, default=(0, 0)) for place, _ in seen) - 1
    return ShownReplay(replay.address, max(step, 0), None if last.struck_by else last.entry.number)


def replay_at(view: View, typed: str) -> RoundReplay:
    """Return one Round to replay: a Hand's first. A roll or a plain entry is replayed alone."""
    reference = checked_reference(typed)
    if "." in reference:
        return replay_round(view, rounds_of(view, reference)[0])
    logged = entry_at(view, reference)
    stands_alone = logged.struck_by or (can_be_corrected(logged) and not ends_a_round(view, logged))
    if logged.address and view.presenter.ROUND_AT_ONCE and not stands_alone:
        return replay_round(view, logged.address)
    return replay_entry(view, logged)


def stepped_replay(view: View, replay: RoundReplay) -> Json:
    """Return the replay's JSON, with its steps and what a page needs to move among Rounds."""
    is_round = "." in replay.address
    address = replay.address if is_round else None
    if not (is_round or view.presenter.ROUND_AT_ONCE or replay.entries[0].struck_by):
        address = replay.entries[0].address  # of a roll's Round
    title = f"Round {address.rpartition('.')[2]}" if address else "From the log"
    scene = replay.before.table.scene
    return replay.data() | {
        "title": f"{scene} \u00b7 {title}" if scene else title,
        "session": replay.entries[0].session if replay.entries else replay.after.table.session,
        "hand_rounds": rounds_of(view, address.rpartition(".")[0]) if address else [],
        "steps": [step for _, step in steps_of(view, replay)],
        "ways": ways_to_suppose(view, replay.address),
        "amended": [text for each in replay.amended.values() for text in each.sentences],
    }


def steps_of(view: View, replay: RoundReplay) -> Iterator[tuple[Place, Json]]:
    """Yield a step for each Phase or roll, and one for the entries that lead up to it."""
    leading: list[LogEntry] = []

    def led_up() -> Iterator[tuple[Place, Json]]:
        if leading:
            title = "The cards" if view.presenter.ROUND_AT_ONCE else "Meanwhile"
            title = title if "." in replay.address else "As it was recorded"
            entries = [log_item(view, logged) for logged in leading]
            yield (
                (leading[0].entry.number, 0),
                {"title": title, "entries": entries, "happenings": []},
            )
            leading.clear()

    rolls = 0
    for logged in replay.entries:
        phases = by_phase(logged.entry.events, view.read_side)
        if phases:
            yield from led_up()
        elif not logged.is_passed_over:
            leading.append(logged)
        for events in phases:
            number = logged.entry.number
            phase = next(each.phase for event in events for each in view.read_side.sums_of(event))
            rolls += 1
            title = f"Roll {rolls}" if phase is None else f"Phase {phase}"
            happenings = page_happenings(events, view)
            yield (number, phase or 0), {"title": title, "entries": [], "happenings": happenings}
    yield from led_up()
