"""Deciding a line for a seat, with nothing recorded and nothing rolled.

A line that is sent and accepted stands in the log, but a preview leaves no trace. So even "that
would be accepted" must not hang on a secret, and a line is tried on the seat's copy of the table.
"""

from collections.abc import Iterable
from typing import NoReturn

from msgspec.structs import replace

from ledger.campaign import Campaign
from ledger.core.draft import Draft, Intent
from ledger.core.rules.concealed_names import check_reasons
from ledger.core.secrets import GM, PUBLIC
from ledger.core.table import AnyTable
from ledger.core.values import Value
from ledger.errors import ForbiddenError, LedgerError, MalformedError, RefusedError
from ledger.games import game_of
from ledger.intents import read_line
from ledger.notation.lexer import Word, check_length, split
from ledger.notation.reader import AnyReader
from ledger.service import Ledger
from ledger.store.history import StoredPast
from projections.narration.lines import Json, Line
from projections.view import View


class PreviewRefusal(Value):
    error: str
    kind: str
    rule: str | None


class Preview(Value):
    """What the rules would say to a line. `line` is its canonical form, if it can be read.

    If it `rolls`, what follows from the dice was not tried. `plays` are No-Dice's, as in the
    status and each with its `actor`, and are given even before that Actor's turn.
    """

    line: str | None = None
    refusal: PreviewRefusal | None = None
    rolls: bool = False
    plays: list[Json] = []


class _NeedsDiceError(Exception):
    """Ends a preview at the first die."""


def _throw_no_die(sides: int) -> NoReturn:
    raise _NeedsDiceError


def is_sendable(verb: str) -> bool:
    return verb.lower() != "expect"


def check_sendable(words: list[Word]) -> None:
    if words and not is_sendable(words[0].text):
        raise ForbiddenError("`expect` sees secrets, so no seat may send it. Use the command line.")


def may_send(ledger: Ledger, view: View, line: str) -> bool:
    """Return whether the viewer is the GM, and the rules would accept the line."""
    return view.viewer == GM and preview_of(ledger, view, line).refusal is None


def first_refusal(ledger: Ledger, view: View, lines: Iterable[str]) -> LedgerError | None:
    """Try the lines in order, as far as the first die, and return the first refusal."""
    with view.reading():
        campaign, table = ledger.history.current(view.id), view.table_view().table
        try:
            for place, line in enumerate(lines):
                intent, _ = _read(ledger, view, table, line)
                draft = _draft(ledger, campaign, table, view.viewer)
                draft.entry += place
                intent.decide(draft)
                table = draft.table
        except _NeedsDiceError:
            pass
        except (RefusedError, MalformedError) as error:
            return error
    return None


def preview_of(ledger: Ledger, view: View, text: str) -> Preview:
    if view.viewer == PUBLIC:
        raise ForbiddenError("The public seat only watches. Use your own seat's link.")
    preview = Preview()
    with view.reading():
        campaign, seen = ledger.history.current(view.id), view.table_view().table
        try:
            intent, reader = _read(ledger, view, seen, text)
            check_length(line := " ".join(reader.said))
            preview = Preview(line, plays=view.presenter.plays_of(intent, seen))
            # The GM's copy lacks the face-down cards, without which there is nothing to reveal.
            table = campaign.table if line in view.presenter.TABLE_LINES else seen
            intent.decide(_draft(ledger, campaign, table, view.viewer))
        except _NeedsDiceError:
            return replace(preview, rolls=True)
        except (RefusedError, MalformedError) as error:
            return replace(preview, refusal=PreviewRefusal(str(error), error.kind, error.rule))
    return preview


def foretell(ledger: Ledger, view: View, text: str) -> list[Line] | None:
    """Tell what a line would do, or raise its refusal. Return None if it needs dice."""
    if text in view.presenter.TABLE_LINES:  # telling would turn up the players' cards
        if refusal := preview_of(ledger, view, text).refusal:
            raise RefusedError(refusal.error)
        return []
    with view.reading():
        seen = view.table_view().table
        intent, _ = _read(ledger, view, seen, text)
        draft = _draft(ledger, ledger.history.current(view.id), seen, view.viewer)
        try:
            intent.decide(draft)
        except _NeedsDiceError:
            return None
    check_reasons(draft)
    return view.read_side.narrator.brief_story_of(e.seen_by(view.viewer) for e in draft.events)


def _read(ledger: Ledger, view: View, table: AnyTable, text: str) -> tuple[Intent, AnyReader]:
    if not (words := split(text)):
        raise MalformedError("There is nothing to record: no line holds a verb.")
    check_sendable(words)
    game, bestiary = game_of(view.listing.system), ledger.bestiary_for(view.id)
    rules = game.rules_version
    return read_line(game, table, words, author=view.viewer, rules=rules, bestiary=bestiary)


def _draft(ledger: Ledger, campaign: Campaign, table: AnyTable, author: str) -> Draft:
    def table_after(entry: int) -> AnyTable:
        return ledger.history.at(campaign.id, entry).table.seen_by(author)

    return Draft(
        table,
        entry=campaign.entry + 1,
        past=StoredPast(ledger.history, campaign.id, table_after),
        throw_die=_throw_no_die,
        rules=campaign.game.rules_version,
        author=author,
        open_disputes=campaign.open_disputes,
    )
