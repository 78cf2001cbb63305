"""What a seat is told while its page is closed.

A group often shares one channel, so all that is quoted here comes from the public's view.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.events.corrections import DisputeRaised, DisputeSettled, EntriesStruck
from ledger.core.events.harm import DamageDealt
from ledger.core.events.sessions import ActorSpoke, NoteAdded, NoteShown, SceneSet, SessionEnded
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
_WAITS = "Something waits for you on your page."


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
        lines = _for_the_gm(view, public, recipient, has_requests=has_requests)
    elif view.viewer == PUBLIC:  # the player's arrival has been undone
        lines = iter(())
    else:
        lines = _for_a_player(view, public, recipient, has_answers=has_requests)
    return Message(title_for(view), "\n".join(lines).strip())


def is_addressed(view: View, logged: LogEntry) -> bool:
    """Return whether the entry is another's private note to the viewer, or a verdict for them."""
    if logged.struck_by or logged.entry.author.value == view.viewer:
        return False
    for event in logged.entry.events:
        if isinstance(event, DisputeSettled):
            return view.logged(event.dispute).entry.author.value == view.viewer
        if isinstance(event, NoteAdded) and (note := event.note.value):
            is_whisper = note.secret and not (note.recipients or note.about)
            return is_whisper if view.viewer == GM else view.viewer in note.recipients
    return False


def _has_post(view: View, after: int) -> bool:
    topics = [NoteAdded.TOPIC, NoteShown.TOPIC, DisputeSettled.TOPIC]
    return any(is_addressed(view, each) for each in view.log(LogFilter(types=topics, after=after)))


def _story_has_gone_on(public: View, player: str, after: int) -> bool:
    """Return whether someone else has done anything openly. In a contest, only words count."""
    words = [kind.TOPIC for kind in (SceneSet, NoteAdded, NoteShown, ActorSpoke)]
    topics = words if public.table_view().table.contest else ()
    entries = public.log(LogFilter(types=topics, after=after))
    return any(not each.is_passed_over and each.entry.author.value != player for each in entries)


def _for_a_player(
    view: View, public: View, recipient: Recipient, *, has_answers: bool
) -> Iterator[str]:
    table, player, after = public.table_view().table, view.viewer, recipient.seen_entry
    has_news = has_answers or _has_post(view, after)
    has_news = has_news or (table.is_by_post and _story_has_gone_on(public, player, after))
    if since := waiting_since(view.as_viewer(GM)).get(player):
        is_new = since.number > after and since.author.value != player
        if is_new or has_answers or recipient.reminded:
            own = (actor for actor in public.presenter.on_turn(table) if actor.player == player)
            opening = "A reminder from the GM: it" if recipient.reminded else "It"
            heading = public.presenter.heading(table)
            yield f"{opening} is your turn, as {few_names(own)} ({heading})."
    if has_news:
        yield _WAITS


def _players_have_acted(view: View, public: View, after: int) -> bool:
    """Return whether a player has made a move. Between fights, an open one by the GM answers it."""
    in_contest = bool(public.table_view().table.contest)

    def is_players(logged: LogEntry) -> bool:
        return logged.entry.author.value not in (GM, None)

    def counts(logged: LogEntry) -> bool:
        if not logged.entry.is_strikable or is_addressed(view, logged):
            return False
        if is_players(logged):
            return True
        return not (in_contest or public.logged(logged.entry.number).is_passed_over)

    return any(map(is_players, view.log(LogFilter(after=after, last=1, keep=counts))))


def _only_the_stuck_are_left(view: View) -> bool:
    table, presenter = view.table_view().table, view.presenter
    players = {actor.id for actor in presenter.on_turn(table) if actor.player}
    return bool(players) and players <= {actor.id for actor in presenter.stuck(table)}


def _for_the_gm(
    view: View, public: View, recipient: Recipient, *, has_requests: bool
) -> Iterator[str]:
    table_view, after = public.table_view(), recipient.seen_entry
    table, presenter = table_view.table, public.presenter

    is_called = _players_have_acted(view, public, after)
    if is_called and not any(actor.player for actor in presenter.on_turn(table)):
        heading, step = presenter.heading(table), presenter.next_step(table)
        acted = f"The players have acted ({heading})." if table.contest else "A player has acted."
        yield f"{acted} Next, as the players see it: {step}" if step else acted
    if has_requests:
        yield "A request waits on your page."
    # One sentence serves both, or a shared channel would learn of the secret condition.
    if _has_post(view, after) or (is_called and _only_the_stuck_are_left(view)):
        yield _WAITS
    disputes = public.log(LogFilter(types=[DisputeRaised.TOPIC], after=after))
    by_players = {each.entry.number for each in disputes if each.entry.author.value != GM}
    if by_players.intersection(table_view.open_disputes):
        yield "A dispute waits on your page."
    if recipient.reminded:
        yield "A message did not reach one of the seats. Your page says which."


def _for_everyone(public: View, after: int) -> Iterator[str]:
    topics = [SessionEnded.TOPIC, DamageDealt.TOPIC]  # a secret roll's damage is still public
    topics += (kind.TOPIC for kind in public.presenter.DECISIVE)

    def is_news(logged: LogEntry) -> bool:
        logged = replace(logged, entry=logged.entry.seen_by(PUBLIC))
        does_damage = any(isinstance(e, DamageDealt) and e.harm.value for e in logged.entry.events)
        is_result = does_damage or ends_a_round(public, logged) or has_result(logged)
        return bool((logged.address and is_result) or _sessions_ended(logged))

    def strikes_what_was_told(undo: LogEntry) -> bool:
        struck = LogFilter(types=topics, struck_by=undo.entry.number, upto=after, keep=is_news)
        return any(public.as_viewer(GM).log(struck))  # the public can no longer read them

    undos = public.log(LogFilter(types=[EntriesStruck.TOPIC], after=after))
    if any(map(strikes_what_was_told, undos)):
        yield "The GM has undone something that was told here. Your page has what stands."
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
            yield from ("", f"Receipt: {logged.entry.receipt}")


def _sessions_ended(logged: LogEntry) -> list[int]:
    return [event.session for event in logged.entry.events if isinstance(event, SessionEnded)]
