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
from ledger.core.secrets import GM
from ledger.core.values import Value
from projections.narration.lines import Line
from projections.undoing import LastAction, last_action


class PageAnswer(Value):
    """What a page draws, as of one entry.

    `provisional` and `last_action` are for the GM, the first while cards are face up.
    """

    table: PageTable
    waiting: Waiting
    results: PageResults | None
    provisional: list[Line]
    roles: list[RoleSummary]
    choices: list[RoleChoices]
    log: Log
    receipt: SessionReceipt | None
    shown: ShownReplay | None
    last_action: LastAction | None
    can_redo: bool


def page_answer(context: SeatContext, named: Sequence[str], after: int) -> PageAnswer:
    """Return the answer. Call it within a reading, so that it is all of one moment."""
    page = PageContext(context, named, after)
    is_gm = page.view.viewer == GM
    return PageAnswer(
        table=page_table(page),
        waiting=waiting_for(page),
        results=latest_results(page),
        provisional=provisional(page),
        roles=role_summaries(page),
        choices=role_choices(page),
        log=log_tail(page),
        receipt=page.kept(latest_receipt),
        shown=shown(page),
        last_action=last_action(context.ledger, page.view, page.table) if is_gm else None,
        can_redo=page.table_view.can_redo,
    )
