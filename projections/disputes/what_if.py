"""The `whatif` and `odds` commands: they find the entries or the table, and ask the game."""

from msgspec.structs import replace

from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.errors import MalformedError, RefusedError, Suggestion, TypingHint
from ledger.notation.lexer import split
from ledger.text import join_words
from projections.disputes.amendments import Aftermath, Amendments, PastEntry
from projections.disputes.references import checked_reference, entry_at, results_at
from projections.narration.lines import BLANK, Line, Page
from projections.view import View
from projections.visibility import LogEntry, LogFilter


class WhatIf(Value):
    """The answer to a what-if: the comparison, and for the GM the lines to carry it out."""

    comparison: Page
    offer: Amendments = Amendments()  # only the GM is made one
    amended_by: tuple[int, ...] = ()
    # With these, an offer is recorded once, and not after its Round or Hand has moved on.
    key: str | None = None
    turn: str | None = None

    def page(self, *, applied: bool = False) -> Page:
        offer, lines = self.offer, list(self.comparison.lines)
        if offer.lines:
            heading = "To make up the difference" + ("" if applied else ", --apply records")
            lines += [BLANK, Line(f"{heading}:", "heading")]
            lines += [Line(line, lead="  ") for line in offer.lines]
        if offer.not_amended:
            lines += [BLANK, Line("Not made up by any line:", "heading")]
            lines += [Line(str(sentence), lead="  ") for sentence in offer.not_amended]
        lines.append(BLANK)
        if self.amended_by:
            entries = join_words(map(str, self.amended_by))
            lines.append(Line(f"Its earlier amendments are allowed for: {entries}."))
        if not applied:
            lines.append(Line("Nothing was recorded.", "quiet"))
        elif not offer.lines:
            lines.append(Line("There is no line to record, so nothing was recorded.", "notice"))
        data = {"amendments": list(offer.lines), "not_amended": list(map(str, offer.not_amended))}
        return Page(self.comparison.data | data, lines)


def what_if_page(view: View, typed: str, lines: list[str]) -> Page:
    return what_if(view, typed, lines).page()


def what_if(view: View, typed: str, lines: list[str]) -> WhatIf:
    reference = checked_reference(typed)
    if not (supposed := [words for line in lines if (words := split(line))]):
        example = "play Mira dodge AGI 3" if view.presenter.ROUND_AT_ONCE else "Sasha easy"
        raise MalformedError(f'Say what to imagine, as in: whatif last "{example}"')
    with view.reading():
        subject, results = _subject_of(view, reference)
        decided = _decided(view, results)
        comparison = view.read_side.what_if(decided, supposed, view.viewer)
        page = comparison.page(f"{subject} again, as {view.viewer}")
        # A player's sheets are guesses, and lines made from what `all` sees would give cards away.
        if view.viewer != GM:
            return WhatIf(page)
        amended_by = tuple(sorted(number for x in results for number in x.amended_by))
        offer = view.read_side.amendments(decided, supposed, _since(view, results[-1], amended_by))
        if (page.data["changed"] or offer.lines) and _has_played_on(view, results[-1]):
            later = Suggestion(
                "What has been played since stands. Only {} lets it be played again.", "undo to"
            )
            offer = replace(offer, not_amended=(*offer.not_amended, later))
        return WhatIf(page, offer, amended_by, _key(view, results), view.table_view().turn)


def decided_at(view: View, typed: str) -> list[PastEntry]:
    """Return the entries that a what-if would decide again. Call it while reading."""
    return _decided(view, _subject_of(view, checked_reference(typed))[1])


def _decided(view: View, results: list[LogEntry]) -> list[PastEntry]:
    return [PastEntry(view.in_hindsight(each.entry.number), each.entry) for each in results]


def _subject_of(view: View, reference: str) -> tuple[str, list[LogEntry]]:
    """Return a title for the what-if, and the entries that it decides again."""
    if "." not in reference:
        logged = entry_at(view, reference)
        number = logged.entry.number
        if logged.struck_by:  # its Round's address may now be another Round's
            raise RefusedError(
                f"Entry {number} was undone.", TypingHint(f"`explain {number}` shows its sum.")
            )
        if not view.presenter.ROUND_AT_ONCE:
            return f"Entry {number}", [logged]
        if logged.address is None:
            raise RefusedError(
                f"Entry {number} is in no Round, and a what-if decides a Round again.",
                TypingHint(f"`explain {number}` shows its sum."),
            )
        reference = logged.address
    kind = "Round" if reference.count(".") == 2 else "Combat"
    return f"{kind} {reference}", results_at(view, reference)


def _since(view: View, last: LogEntry, amended_by: tuple[int, ...]) -> Aftermath:
    # Replayed, because the log has no postings for what release 1 recorded.
    amendments = (step.entry for number in amended_by for step in view.steps(number, number))
    rest: list[LogEntry] = []
    if last.address:
        rest += view.log(
            LogFilter(address=last.address.rpartition(".")[0], after=last.entry.number)
        )
    return Aftermath(
        view.table_view().table, tuple(amendments), tuple(logged.entry for logged in rest)
    )


def _has_played_on(view: View, last: LogEntry) -> bool:
    decisive = [kind.TOPIC for kind in view.presenter.DECISIVE]
    return any(view.log(LogFilter(types=decisive, after=last.entry.number, last=1)))


def _key(view: View, results: list[LogEntry]) -> str:
    """Return the idempotency key of `--apply`, which changes with each amendment.

    Struck amendments count, so that a what-if can be applied again after an undo.
    """
    numbers = [logged.entry.number for logged in results]
    corrections = view.log(LogFilter(corrections=True, struck=True, after=numbers[0]))
    amending = [x.entry for x in corrections if x.entry.amended_entry() in numbers]
    return f"whatif {(amending[-1] if amending else results[-1].entry).receipt}"


def odds_page(view: View, line: str) -> Page:
    if not (words := split(line)):
        raise MalformedError("Give a roll, as in: odds attack Sasha sword vs Guard1 agility")
    return view.presenter.odds(view.table_view().table, words)
