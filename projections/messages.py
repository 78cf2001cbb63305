"""What a seat is told while its page is closed.

A group often shares one channel, so every word here comes from the public's view.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.core.events.corrections import DisputeRaised, DisputeSettled
from ledger.core.events.sessions import NoteAdded, NoteShown, SessionEnded
from ledger.core.secrets import GM, PUBLIC
from ledger.service import Ledger
from ledger.store.recipients import Recipient, Seen
from ledger.store.requests import RequestQueue, StoredRequest
from projections.disputes.references import ends_a_round, has_result, in_words
from projections.exports.recap.session import recap_of, recap_page
from projections.narration.lines import few_names
from projections.queries.waits import waiting_since
from projections.requests import PlayerRequest
from projections.view import View
from projections.visibility import LogEntry, LogFilter

_MOST_TOLD = 20  # results and recaps in one message, as a file may record a thousand


class Message(NamedTuple):
    title: str
    body: str


def seen_of(seat: str, entry: int, requests: Iterable[StoredRequest | PlayerRequest]) -> Seen:
    """Return how far a seat has seen. News to the GM is a request, and to a player its answer."""
    states = ("waiting",) if seat == GM else ("accepted", "declined")
    return Seen(entry, [request.id for request in requests if request.state in states])


def to_be_seen(ledger: Ledger, view: View) -> Seen:
    """Return all that the viewer's page would show now."""
    queue, viewer = RequestQueue(ledger.db, view.id), view.viewer
    requests = queue.waiting() if viewer == GM else queue.of_player(viewer)
    return seen_of(viewer, view.latest_entry(), requests)


def title_for(view: View) -> str:
    whom = {GM: "the GM", PUBLIC: "everyone"}.get(view.viewer, view.viewer)
    return f"{view.listing.title}, for {whom}"


def message_for(view: View, recipient: Recipient, now: Seen) -> Message:
    """Return the news since the seat last looked or was told. Its body may be empty."""
    public = view.as_viewer(PUBLIC)
    has_requests = bool(set(now.requests) - set(recipient.seen_requests))
    if recipient.seat == PUBLIC:
        lines = _for_everyone(public, recipient.seen_entry)
    elif recipient.seat == GM:
        lines = _for_the_gm(public, recipient.seen_entry, has_requests=has_requests)
    elif view.viewer == PUBLIC:  # the player's arrival has been undone
        lines = iter(())
    else:
        lines = _for_a_player(view, public, recipient, has_answers=has_requests)
    return Message(title_for(view), "\n".join(lines).strip())


def _is_newly_waited_for(public: View, viewer: str, after: int) -> bool:
    """Return whether the turn has come to the viewer, other than by their own line."""
    # The public's view passes over a play that was undone, and so misses the turn coming back.
    since = waiting_since(public.as_viewer(GM)).get(viewer)
    return since is not None and since.number > after and since.author.value != viewer


def _for_a_player(
    view: View, public: View, recipient: Recipient, *, has_answers: bool
) -> Iterator[str]:
    table, after = public.table_view().table, recipient.seen_entry
    on_turn = [actor for actor in public.presenter.on_turn(table) if actor.player == view.viewer]
    if on_turn and (recipient.reminded or _is_newly_waited_for(public, view.viewer, after)):
        opening = "A reminder from the GM: it" if recipient.reminded else "It"
        heading = public.presenter.heading(table)
        yield f"{opening} is your turn, as {few_names(on_turn)} ({heading})."
    topics = [NoteAdded.TOPIC, NoteShown.TOPIC, DisputeSettled.TOPIC]
    entries = view.log(LogFilter(types=topics, after=after))
    if has_answers or any(_is_addressed(view, logged) for logged in entries):
        yield "Something waits for you on your page."


def _is_addressed(view: View, logged: LogEntry) -> bool:
    """Return whether the entry is another's note to the viewer, or the verdict on their dispute."""
    for event in logged.entry.events:
        if isinstance(event, DisputeSettled):
            return view.logged(event.dispute).entry.author.value == view.viewer
        note = event.note.value if isinstance(event, NoteAdded) else None
        if note and view.viewer in note.recipients:
            return logged.entry.author.value != view.viewer
    return False


def _for_the_gm(public: View, after: int, *, has_requests: bool) -> Iterator[str]:
    table_view, presenter = public.table_view(), public.presenter
    if _is_newly_waited_for(public, GM, after):
        heading, step = presenter.heading(table_view.table), presenter.next_step(table_view.table)
        yield f"The players have acted ({heading}). Next: {step}"
    if has_requests:
        yield "A request waits on your page."
    disputes = public.log(LogFilter(types=[DisputeRaised.TOPIC], after=after))
    by_players = {each.entry.number for each in disputes if each.entry.author.value != GM}
    if by_players.intersection(table_view.open_disputes):
        yield "A dispute waits on your page."


def _for_everyone(public: View, after: int) -> Iterator[str]:
    def is_news(logged: LogEntry) -> bool:
        is_result = logged.address and (ends_a_round(public, logged) or has_result(logged))
        return bool(is_result or _sessions_ended(logged))

    topics = [SessionEnded.TOPIC, *(kind.TOPIC for kind in public.presenter.DECISIVE)]
    news = list(public.log(LogFilter(types=topics, after=after, last=_MOST_TOLD + 1, keep=is_news)))
    if len(news) > _MOST_TOLD:
        yield "More has happened than fits here. The rest is on your page."
    address = None
    for logged in news[-_MOST_TOLD:]:
        if logged.address and not _sessions_ended(logged):
            if logged.address != address:
                yield from ("", f"{in_words(public, address := logged.address)}:")
            lines = public.read_side.narrator.page_lines(logged.entry.events)
            yield from (line.text for line in lines if line.style not in ("quiet", "heading"))
        for session in _sessions_ended(logged):
            recap = recap_page(recap_of(public, session)).lines
            yield from ("", *(line.lead + line.text for line in recap))


def _sessions_ended(logged: LogEntry) -> list[int]:
    return [event.session for event in logged.entry.events if isinstance(event, SessionEnded)]
