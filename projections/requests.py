"""Making, listing and answering players' requests, each as one seat may."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from ledger.campaign import Campaign
from ledger.core.secrets import GM, PUBLIC
from ledger.core.values import Value
from ledger.errors import ForbiddenError, LedgerError, MalformedError, RefusedError
from ledger.games import game_of
from ledger.notation.files import SourceLine
from ledger.requests import check_means_the_same, read_request
from ledger.script import Script
from ledger.service import Ledger, Recorded
from ledger.store.requests import Reading, RequestQueue, RequestState, StoredRequest
from ledger.text import counted, join_words
from projections.narration.lines import Line
from projections.narration.requests import request_in_words
from projections.preview import check_sendable, foretell, may_send
from projections.view import View

# The number that a line lacks, by the rule that asks for it.
_NUMBERS_NEEDED = {"A2": "difficulty"}
_TIE_RULE = "C4"
_ALREADY = {
    "accepted": "The GM has already accepted that request.",
    "declined": "The GM has already declined that request.",
    "withdrawn": "That request has been taken back.",
}


class Prospect(Value):
    """What approving a request `would` do, or the `problem` that stops it.

    If it `rolls`, the ledger's dice decide. If it `needs` a keyword, add that and a number, or
    for `roll` the pair that follows a tie.
    """

    would: list[str] = []
    rolls: bool = False
    problem: str | None = None
    needs: str | None = None


class PlayerRequest(Value):
    """A line that a player has asked for, also in `words`. `text` is the GM's word in answer.

    If it was `changed`, the GM recorded another line for it, and if `undone`, its entry is struck.
    Only the GM's list has a `prospect`.
    """

    id: str
    player: str
    line: str
    words: str
    state: RequestState
    text: str | None
    changed: bool
    undone: bool = False
    prospect: Prospect | None = None


def _shown(request: StoredRequest) -> PlayerRequest:
    changed = request.recorded not in (None, request.line)
    words = request_in_words(request.line)
    return PlayerRequest(
        request.id, request.player, request.line, words, request.state, request.text, changed
    )


class _AnsweredError(Exception):
    """Rolls an approval back, as the request no longer waits."""


class Requests:
    """The requests of a campaign, for the viewer of a view."""

    def __init__(self, ledger: Ledger, view: View) -> None:
        self._ledger, self._view = ledger, view
        self._game = game_of(view.listing.system)
        self._queue = RequestQueue(ledger.db, view.id)

    def listed(self, word_refusal: Callable[[LedgerError], str] = str) -> list[PlayerRequest]:
        """Return all that wait for the GM, or a player's own with the latest answers."""
        with self._view.reading():
            if self._view.viewer != GM:
                own = self._queue.of_player(self._view.viewer)
                return [
                    replace(_shown(each), undone=self._is_undone(each))
                    for each in own
                    if each.state != "withdrawn"
                ]
            waiting = self._queue.waiting()
            return [
                replace(_shown(each), prospect=self._prospect(each, word_refusal))
                for each in waiting
            ]

    def _is_undone(self, request: StoredRequest) -> bool:
        return request.entry is not None and self._view.timeline.is_struck(request.entry)

    def reminder(self) -> list[Line]:
        """Return a line that tells the GM, away from the pages, who waits for an answer."""
        if self._view.viewer != GM or not (waiting := self._queue.waiting()):
            return []
        players = join_words(dict.fromkeys(request.player for request in waiting))
        count = counted(len(waiting), "request")
        return [Line(f"Waiting on the GM's page: {count} from {players}.", "notice")]

    def _prospect(
        self, request: StoredRequest, word_refusal: Callable[[LedgerError], str]
    ) -> Prospect:
        try:
            check_means_the_same(self._game, self._view.table_view().table, request)
            story = foretell(self._ledger, self._view, request.line)
        except (RefusedError, MalformedError) as error:
            if needs := _NUMBERS_NEEDED.get(error.rule or ""):
                return Prospect(problem=error.cause, needs=needs)
            rolled_again = f"{request.line} roll ? ?"
            if error.rule == _TIE_RULE and may_send(self._ledger, self._view, rolled_again):
                return Prospect(problem=error.cause, needs="roll")
            return Prospect(problem=word_refusal(error))
        return Prospect([line.text for line in story or ()], rolls=story is None)

    def read(self, line: str) -> Reading:
        """Return the line as it would wait, or refuse it."""
        if (player := self._view.viewer) == PUBLIC:
            raise ForbiddenError("The public seat only watches. Use your own seat's link.")
        if player == GM:
            raise ForbiddenError("Only a player makes requests. Send the line itself.")
        return read_request(self._game, self._view.table_view().table, player, line)

    def make(self, line: str, key: str | None = None) -> PlayerRequest:
        return _shown(self._queue.add(self._view.viewer, self.read(line), key))

    def take_down(self, request_id: str) -> PlayerRequest:
        """Take a player's own request back. For the GM, decline it without a word."""
        return self._close(request_id, "declined" if self._view.viewer == GM else "withdrawn")

    def decline(self, request_id: str, text: str | None) -> PlayerRequest:
        return self._close(request_id, "declined", text)

    def _close(
        self, request_id: str, state: RequestState, text: str | None = None
    ) -> PlayerRequest:
        self._queue.close(self._queue.find(request_id, self._view.viewer), state, text)
        return self._answered(request_id, state)

    def approve(
        self, request_id: str, changed: str | None, text: str | None
    ) -> tuple[PlayerRequest, Recorded | None]:
        """Record the request's line, or the GM's in its place. A repeat records nothing."""
        request, result = self._queue.find(request_id, self._view.viewer), None
        line = request.line if changed is None else changed
        script = Script.of([SourceLine(line)])
        if script.title is not None:
            raise MalformedError("A seat cannot begin a campaign. Use the start page.")
        check_sendable(script.lines[0][0])

        def accept(campaign: Campaign) -> None:
            if not self._queue.close(request, "accepted", text, line, campaign.entry + 1):
                raise _AnsweredError("That request has been answered.")
            if changed is None:
                check_means_the_same(self._game, campaign.table.seen_by(GM), request)

        with suppress(_AnsweredError):
            result = self._ledger.run_script(script, self._view.id, from_file=False, first=accept)
        return self._answered(request_id, "accepted", line), result

    def _answered(
        self, request_id: str, state: RequestState, recorded: str | None = None
    ) -> PlayerRequest:
        """Return the request if it has had this very answer, now or earlier. Else say which."""
        request = self._queue.find(request_id, self._view.viewer)
        if (request.state, request.recorded) != (state, recorded):
            raise RefusedError(_ALREADY[request.state])
        return _shown(request)
