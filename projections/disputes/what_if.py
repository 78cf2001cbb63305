"""Finding the Round that a what-if is about, and what has followed. Its game does the imagining."""

from msgspec.structs import replace

from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.errors import MalformedError, RefusedError
from ledger.notation.lexer import split
from ledger.text import join_words
from projections.amending import Offer, Since
from projections.disputes.explain import resolution_of
from projections.disputes.references import checked_reference, entry_at
from projections.seen import LogFilter, Logged
from projections.text.lines import BLANK, Line, Page
from projections.view import View


class WhatIf(Value):
    comparison: Page
    offer: Offer = Offer()  # only the GM is made one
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
            lines += [Line(sentence, lead="  ") for sentence in offer.not_amended]
        lines.append(BLANK)
        if self.amended_by:
            entries = join_words(map(str, self.amended_by))
            lines.append(Line(f"The Round's earlier amendments are allowed for: {entries}."))
        if not applied:
            lines.append(Line("Nothing was recorded.", "quiet"))
        elif not offer.lines:
            lines.append(Line("There is no line to record, so nothing was recorded.", "notice"))
        data = {"amendments": list(offer.lines), "not_amended": list(offer.not_amended)}
        return Page(self.comparison.data | data, lines)


def what_if_page(view: View, typed: str, lines: list[str]) -> Page:
    return what_if(view, typed, lines).page()


def what_if(view: View, typed: str, lines: list[str]) -> WhatIf:
    reference = checked_reference(typed)
    if not (supposed := [words for line in lines if (words := split(line))]):
        raise MalformedError('Say what to imagine, as in: whatif last "play Mira dodge AGI 3"')
    with view.reading():
        address = _round_of(view, reference)
        logged = resolution_of(view, address)
        resolution = logged.entry
        table = view.in_hindsight(resolution.number)
        page = view.presenter.what_if(table, resolution, supposed, view.viewer)
        heading = Line(f"Round {address} again, as {view.viewer}", "heading")
        page = Page(page.data, [heading, *page.lines])
        # A player's sheets are guesses, and lines made from what `all` sees would give cards away.
        if view.viewer != GM:
            return WhatIf(page)
        offer = view.presenter.amendments(
            table, resolution, supposed, _since(view, logged, address)
        )
        if (page.data["changed"] or offer.lines) and _has_played_on(view, logged):
            later = "What has been played since stands. Only `undo to` lets it be played again."
            offer = replace(offer, not_amended=(*offer.not_amended, later))
        return WhatIf(page, offer, logged.amended_by, _key(view, logged), view.moment().turn)


def _round_of(view: View, reference: str) -> str:
    if "." in reference:
        return reference
    logged = entry_at(view, reference)
    if logged.address is None:
        raise RefusedError(
            f"Entry {logged.entry.number} is in no Round, and a what-if decides a Round "
            f"again. `explain {logged.entry.number}` shows its sum."
        )
    return logged.address


def _since(view: View, resolution: Logged, address: str) -> Since:
    # Replayed, because the log has no postings for what release 1 recorded.
    amendments = (step.entry for n in resolution.amended_by for step in view.steps(n, n))
    hand = LogFilter(address=address.rpartition(".")[0], after=resolution.entry.number)
    return Since(view.moment().table, tuple(amendments), tuple(x.entry for x in view.log(hand)))


def _has_played_on(view: View, resolution: Logged) -> bool:
    decisive = [kind.TOPIC for kind in view.presenter.DECISIVE]
    return any(view.log(LogFilter(types=decisive, after=resolution.entry.number, last=1)))


def _key(view: View, resolution: Logged) -> str:
    """The same until the Round is next amended. Struck amendments count, to allow another try."""
    number = resolution.entry.number
    corrections = view.log(LogFilter(corrections=True, struck=True, after=number))
    amending = [x.entry for x in corrections if x.entry.amended_entry() == number]
    return f"whatif {(amending[-1] if amending else resolution.entry).receipt}"
