"""The one answer that a page is drawn from. No section may grow with the cast or the log."""

from collections.abc import Sequence

from commands.web.access import SeatContext
from commands.web.page.choices import RoleChoices, RoleSummary, role_choices, role_summaries
from commands.web.page.context import PageContext
from commands.web.page.log import Log, log_tail
from commands.web.page.replay import ShownReplay, shown
from commands.web.page.results import PageResults, latest_results, provisional
from commands.web.page.table import PageTable, SessionReceipt, latest_receipt, page_table
from commands.web.page.waiting import Waiting, waiting_for
from ledger.core.values import Value
from projections.narration.lines import Line


class PageAnswer(Value):
    """What a page draws, as of one entry. `provisional` is for the GM, while cards are face up."""

    table: PageTable
    waiting: Waiting
    results: PageResults | None
    provisional: list[Line]
    roles: list[RoleSummary]
    choices: list[RoleChoices]
    log: Log
    receipt: SessionReceipt | None
    shown: ShownReplay | None


def page_answer(context: SeatContext, named: Sequence[str], after: int) -> PageAnswer:
    with context.view.reading():
        page = PageContext(context, named, after)
        return PageAnswer(
            table=page_table(page),
            waiting=waiting_for(page),
            results=latest_results(page),
            provisional=provisional(page),
            roles=role_summaries(page),
            choices=role_choices(page),
            log=log_tail(page),
            receipt=latest_receipt(page),
            shown=shown(page),
        )
