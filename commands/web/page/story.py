"""A session as a page tells it: its recap, and its contests Round by Round."""

from collections.abc import Iterator

from ledger.core.event import Event
from ledger.core.events.harm import DamageDealt
from ledger.core.values import Value, grouped
from projections.disputes.amended import is_a_result
from projections.exports.chronicle.span import Span
from projections.exports.recap.session import recap_of, story_of, with_amended_events
from projections.exports.recap.story import ToldContest
from projections.narration.document import Bullets, Paragraph, Prose, Title
from projections.narration.lines import Style
from projections.narration.narrative import (
    Aside,
    Heading,
    PageLine,
    Quoted,
    Sentence,
    Thing,
    Words,
    page_line,
    separated,
)
from projections.view import View
from projections.visibility import SeenStep

_SENTENCES_FOR_A_ROUND = 3


class PageRecap(Value):
    heading: str
    byline: str
    lines: list[PageLine]
    left_out: int


class RoundStory(Value):
    address: str
    number: int
    told: str


class ContestStory(Value):
    """A Hand, a Sequence or a combat. `lines` say who was there, and how it ended."""

    scene: str | None
    lines: list[PageLine]
    rounds: list[RoundStory]


class SessionContests(Value):
    session: int
    contests: list[ContestStory]


def page_recap(view: View, session: int | None, *, whole: bool) -> PageRecap:
    """Return the recap of a session, with each name marked."""
    recap = recap_of(view, session, whole=whole, linked=True)
    lines = [line for block in recap.parts for line in _lines(block)]
    return PageRecap(recap.heading, recap.byline, lines, recap.left_out)


def _lines(block: Prose) -> Iterator[PageLine]:
    match block:
        case Heading():
            yield page_line(Thing(block.title, block.text), "heading")
        case Title():
            yield page_line(block.phrase, "heading")
        case Paragraph():
            yield page_line(block.phrase)
        case Bullets():
            yield from (page_line(item, lead="\u2022") for item in block.items)
        case Aside():
            label = (block.label, ": ") if block.needs_label else ()
            style: Style = "notice" if block.kind == "secret" else "plain"
            yield page_line((label, Quoted(block.text)), style)


def session_contests(view: View, session: int | None) -> SessionContests:
    """Return the contests of a session, by default the latest, in which something was decided."""
    if not (number := session or view.table_view().table.session):
        return SessionContests(0, [])
    span = Span(view, number)
    played = list(filter(span.is_played, span.steps()))
    stories = story_of(span, played, view.read_side.new_chronicler()).contests()
    decisive = [
        with_amended_events(span, step)
        for step in played
        if step.address and not step.is_passed_over
        if any(isinstance(event, view.presenter.DECISIVE) for event in step.entry.events)
    ]
    by_round = grouped(decisive, lambda step: step.address or "")
    rounds = [_round(view, address, steps) for address, steps in by_round.items()]
    contests = []
    for address, own in grouped(rounds, lambda each: each.address.rpartition(".")[0]).items():
        told = stories.get(address, ToldContest(None, (), ()))
        lines = [page_line(words, reader="recap") for words in (told.opening, told.ending) if words]
        contests.append(ContestStory(told.scene, lines, own))
    return SessionContests(number, contests)


def _round(view: View, address: str, steps: list[SeenStep]) -> RoundStory:
    """Tell a Round by the harm that was done in it, or if there was none by its results."""
    events = [event for step in steps for event in step.entry.events]
    harm = _sentences(view, [event for event in events if isinstance(event, DamageDealt)])
    told = harm or _sentences(view, [event for event in events if is_a_result(view, event)])
    if told[_SENTENCES_FOR_A_ROUND:]:
        told = [*told[:_SENTENCES_FOR_A_ROUND], "\u2026"]
    text = page_line(separated(" ", told), reader="recap").text
    return RoundStory(address, int(address.rpartition(".")[2]), text or "Nothing comes of it.")


def _sentences(view: View, events: list[Event]) -> list[Words]:
    narrator = view.read_side.narrator
    told = (each for event in narrator.gather(events) for each in narrator.narrative(event))
    return [each.words for each in told if isinstance(each, Sentence)]
