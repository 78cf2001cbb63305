"""Finding the Round that a what-if is about. Its game does the imagining."""

from ledger.errors import MalformedError, RefusedError
from ledger.notation.lexer import split
from projections.disputes.explain import resolution_of
from projections.disputes.references import checked_reference, entry_at
from projections.text.lines import Line, Page
from projections.view import View


def what_if_page(view: View, typed: str, lines: list[str]) -> Page:
    address = checked_reference(typed)
    if not (supposed := [words for line in lines if (words := split(line))]):
        raise MalformedError('Say what to imagine, as in: whatif last "play Mira dodge AGI 3"')
    with view.reading():
        if "." not in address:
            logged = entry_at(view, address)
            if logged.address is None:
                raise RefusedError(
                    f"Entry {logged.entry.number} is in no Round, and a what-if decides a Round "
                    f"again. `explain {logged.entry.number}` shows its sum."
                )
            address = logged.address
        resolution = resolution_of(view, address).entry
        table = view.in_hindsight(resolution.number)
    page = view.presenter.what_if(table, resolution, supposed, view.viewer)
    return Page(
        page.data, [Line(f"Round {address} again, as {view.viewer}", "heading"), *page.lines]
    )
