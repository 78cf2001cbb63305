"""A session's recap, from its standing entries and the tables at its start and its close."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from msgspec.structs import asdict, replace

from ledger.core.events.amendments import EntriesAmended
from ledger.core.events.sessions import ActorSpoke, NoteAdded, SceneSet, SessionStarted
from ledger.core.secrets import ALL, GM, PUBLIC
from ledger.core.table import AnyTable
from ledger.core.values import Value
from ledger.errors import RefusedError, Suggestion, TypingHint
from projections.disputes.amended import AS_PLAYED, before_and_after, is_a_result
from projections.exports.chronicle.chronicler import AnyChronicler
from projections.exports.chronicle.span import Span
from projections.exports.chronicle.threads import thread_by_thread
from projections.exports.recap.cast import Cast
from projections.exports.recap.gains import Gains
from projections.exports.recap.layout import lay_out
from projections.exports.recap.loose_ends import loose_ends
from projections.exports.recap.story import Story
from projections.narration.document import Prose
from projections.narration.lines import Line, Page
from projections.narration.narrative import Words
from projections.narration.narrator import SEALED
from projections.narration.render.json import block_data
from projections.narration.render.terminal import terminal_lines
from projections.narration.words import long_date, session_heading
from projections.queries.sessions import session_date
from projections.view import View
from projections.visibility import SeenStep

_WHOSE_VIEW = {
    PUBLIC: "As the whole table knows it.",
    GM: "The GM's view, with secrets: not for the players.",
    ALL: "With everyone's secrets: not for the players.",
}


class Recap(Value):
    """A session in about a page. Its fields are those of its JSON."""

    campaign: str
    session: int
    title: str | None
    date: str  # YYYY-MM-DD
    viewer: str
    ended: bool
    heading: str  # `Session 2: The price of a boat`
    byline: str  # the campaign, the day, and whose view this is
    parts: tuple[Prose, ...]
    left_out: int = 0  # notes, descriptions and events for which the page had no room


def recap_of(
    view: View, session: int | None = None, *, whole: bool = False, linked: bool = False
) -> Recap:
    """Return the recap of a session, by default the latest.

    A `whole` one may exceed a page. In a `linked` one, each name leads to the codex.
    """
    with view.reading():
        session = _chosen(view, session)
        span = Span(view, session)
        return recap_from(span, session, list(span.steps()), whole=whole, linked=linked)


def recap_from(
    span: Span, session: int, replayed: list[SeenStep], *, whole: bool, linked: bool = False
) -> Recap:
    """Return the recap of a session, given every step of its extent."""
    view = span.view
    chronicler = view.read_side.new_chronicler()
    played = list(filter(span.is_played, replayed))
    story, opening = story_of(span, played, chronicler, linked=linked), played[0]
    started, start = _beginning(opening)
    cast, gains = Cast(chronicler, start), Gains(chronicler, start)
    amendments: list[Words] = []
    for step in played if started.automatic else played[1:]:
        cast.follow(step)
        amendments += _amendments_at(span, step)
        if not _amends_an_earlier_session(span, step):
            gains.follow(step)

    close = replayed[-1].after
    listed = gains.listed(close.table, whole=whole)
    parts, left_out = lay_out(
        story.scenes(whole=whole),
        described={"Who was met": cast.met(), "What was learned": cast.learned()},
        standing={
            "Gained and lost": listed and [*listed, *_stale_gains_warning(span)],
            "Amended": amendments,
            "Still open": loose_ends(view, chronicler, close, whole=whole),
        },
        whole=whole,
        linked=linked,
    )
    day = session_date(started, opening.entry)
    return Recap(
        campaign=view.listing.title,
        session=session,
        title=started.title,
        date=day,
        viewer=view.viewer,
        ended=story.ended,
        heading=session_heading(started),
        byline=_byline(view, date.fromisoformat(day), ended=story.ended),
        parts=parts,
        left_out=left_out,
    )


def story_of(
    span: Span, played: list[SeenStep], chronicler: AnyChronicler, *, linked: bool = False
) -> Story:
    """Follow the standing entries of a session, as they are amended."""
    story, (started, start) = Story(chronicler, linked=linked), _beginning(played[0])
    if started.session == 1:
        _tell_prologue(story, span)
    story.take_up(start)
    for placed in islice(thread_by_thread(played), 0 if started.automatic else 1, None):
        story.follow(replace(placed, step=with_amended_events(span, placed.step)))
    return story


def _beginning(opening: SeenStep) -> tuple[SessionStarted, AnyTable]:
    started = next(e for e in opening.entry.events if isinstance(e, SessionStarted))
    # An entry that only begins a session may also end the one before, whose story that is.
    return started, (opening.before if started.automatic else opening.after).table


def _chosen(view: View, session: int | None) -> int:
    latest = view.table_view().table.session
    if not latest:
        raise RefusedError(
            "No session has begun, so there is no recap.",
            Suggestion("Start one with: {}", "session"),
        )
    if session is not None and not 1 <= session <= latest:
        raise RefusedError(
            f"There is no session {session}: the latest is {latest}.",
            TypingHint("Leave out --session for that one."),
        )
    return session or latest


def with_amended_events(span: Span, step: SeenStep) -> SeenStep:
    """Return the step with the events that its amendments put in place of its own."""
    version = span.amended.get(step.entry.number)
    return replace(step, entry=replace(step.entry, events=version.events)) if version else step


def _amends_an_earlier_session(span: Span, step: SeenStep) -> bool:
    event = step.entry.events[0]
    amended = event.amended_entries() if isinstance(event, EntriesAmended) else ()
    return any(entry < span.first for entry in amended)


def _stale_gains_warning(span: Span) -> list[Words]:
    """Return a warning for the gains, if a later session amends one of them."""
    plain = (version for version in span.amended.values() if version and version.is_plain)
    is_stale = any(version.recorded_in > span.last for version in plain)
    return [("These figures are from before the amendments below.",)] if is_stale else []


def _amendments_at(span: Span, step: SeenStep) -> Iterator[Words]:
    """Yield what an entry was amended from and to, or what amending an older one changes."""
    if version := span.amended.get(step.entry.number):
        played, amended = before_and_after(span.view, version)
        if played or amended != [AS_PLAYED]:
            told = [*(["As played:", *played] if played else []), "As amended:", *amended]
            yield (" ".join(told),)
    elif step.entry.number in span.amended:
        results = [e for e in step.entry.events if is_a_result(span.view, e)] or step.entry.events
        story = span.view.read_side.narrator.brief_story_of(results)
        yield (" ".join(["The GM has since amended this:", *(line.text for line in story)]),)
    elif _amends_an_earlier_session(span, step):
        changes = span.view.read_side.narrator.brief_story_of(step.entry.events[1:])
        if changes != [SEALED]:
            yield (" ".join(["From before this session:", *(line.text for line in changes)]),)


def _tell_prologue(story: Story, span: Span) -> None:
    """Add the notes, speech and scenes from before the first session. Its sheets are no news."""
    for step in filter(span.is_played, span.view.steps(1, span.first - 1)):
        for event in step.entry.events:
            if isinstance(event, SceneSet | NoteAdded | ActorSpoke):
                story.tell(event, step)


def _byline(view: View, day: date, *, ended: bool) -> str:
    whose = _WHOSE_VIEW.get(view.viewer, f"For {view.viewer} alone: it may hold their secrets.")
    when = long_date(day) + ("" if ended else ", so far")
    return f"{view.listing.title}, {when}. {whose}"


def recap_page(recap: Recap) -> Page:
    """Return the recap as JSON and as lines."""
    data = asdict(recap) | {"parts": [block_data(part) for part in recap.parts]}
    head = [Line(recap.heading, "heading"), Line(recap.byline, "quiet")]
    return Page(data, [*head, *terminal_lines(recap.parts)])
