"""What the shell holds between lines: a connection, a campaign, and the table as last seen."""

from collections import deque
from typing import Self
from uuid import UUID

from commands import terminal
from commands.backups.background import BackgroundBackups
from commands.current_campaign import RUNNING_SHELL, chosen_campaign, current_id, set_up_ledger
from commands.entry.completion.vocabulary import sheets_elsewhere
from ledger.core.secrets import GM, PUBLIC
from ledger.errors import LedgerError, NoDatabaseError
from ledger.service import Ledger
from ledger.text import counted
from projections.narration.lines import Line
from projections.queries.log import entry_lines
from projections.requests import Requests
from projections.view import View
from projections.visibility import LogFilter, TableView

_MOST_NEWS = 20


class _SharedLedger(Ledger):
    def __exit__(self, *_: object) -> None:
        """Stay open: each command closes the ledger that it opened, and this one outlives them."""


class ShellState:
    """The running shell's connection, current campaign and latest view of the table."""

    def __init__(self, name: str | None) -> None:
        self._ledger: Ledger | None = None
        self._own: dict[int, str] = {}  # entries recorded here, which are no news: their hashes
        self._seen: UUID | None = None  # the campaign that `table_view` is of
        self._reminder: list[Line] = []  # of waiting requests, as last told
        self.campaign = current_id() if name is None else chosen_campaign(self.ledger, name).id
        self.table_view: TableView | None = None  # as the GM may see it
        self.titles: list[str] = []
        self.trouble: str | None = None
        self.is_screen_shared = False  # a hidden prompt has been used, so others see this screen
        self._complaints = deque[str]()  # about backups, held until the screen is free
        self.backups = BackgroundBackups(self._complaints.append, terminal.progress)

    def __enter__(self) -> Self:
        self.titles = [listing.title for listing in self.ledger.campaigns()]
        self._token = RUNNING_SHELL.set(self)
        self.backups.start()
        return self

    def __exit__(self, *_: object) -> None:
        RUNNING_SHELL.reset(self._token)
        self.disconnect()
        self.backups.stop()
        for complaint in self._complaints:
            terminal.complain(complaint)

    @property
    def ledger(self) -> Ledger:
        if self._ledger is None:
            self._ledger = set_up_ledger(_SharedLedger())
            self._ledger.followers.append(
                lambda steps: self._own.update((s.entry.number, s.entry.hash) for s in steps)
            )
        return self._ledger

    def disconnect(self) -> None:
        """Close the connection after interrupted work. What it did record will come as news."""
        if self._ledger is not None:
            self._ledger.close()
        self._ledger = None
        self.forget_own()

    def forget_own(self) -> None:
        """Forget which entries were recorded here, so that any that stand come as news."""
        self._own = {}

    def view(self, viewer: str = GM) -> View:
        own = self.ledger.catalog.with_id(self.campaign) if self.campaign else None
        listing = own or chosen_campaign(self.ledger, None)
        self.campaign = listing.id
        self.backups.watch(listing.id)
        return View(self.ledger, listing, viewer)

    def bestiaries(self) -> dict[str, list[str]]:
        if self.campaign is None or self.table_view is None or not self.ledger.db.is_connected():
            return {}
        try:
            return sheets_elsewhere(self.view())
        except LedgerError:  # Tab is no place for a complaint
            return {}

    def catch_up(self, *, reconnect: bool = False) -> list[Line]:
        """Look at the table again, and return what others have recorded since the last look.

        Only on request does it reconnect, which can take seconds and would undo a `db stop`.
        """
        try:
            if not reconnect and not self.ledger.db.is_connected():
                raise NoDatabaseError("The connection is lost.")
            self.titles = [listing.title for listing in self.ledger.campaigns()]
            news = self._look()
        except NoDatabaseError:
            self.trouble = "No database; the next line tries again"
            return []
        except LedgerError as error:
            self.table_view, self.trouble = None, str(error)
            return []
        self.trouble = None
        while self._complaints:
            news.append(Line(self._complaints.popleft(), "bad"))
        return news

    def _look(self) -> list[Line]:
        view = self.view()
        now = view.table_view()
        last = self.table_view.entry if self.table_view and self._seen == view.id else now.entry
        news = self._news(last, now.entry) if now.entry > last else []
        # Completion keeps its work for as long as the moment is the same.
        if not self.table_view or (now.receipt, now.title) != (
            self.table_view.receipt,
            self.table_view.title,
        ):
            self.table_view = now
        reminder = Requests(self.ledger, view).reminder()
        if reminder != self._reminder:
            news += reminder
        self._seen, self._own, self._reminder = view.id, {}, reminder
        return news

    def _news(self, after: int, through: int) -> list[Line]:
        first = max(after + 1, through - _MOST_NEWS + 1)
        lines = []
        if skipped := sum(number not in self._own for number in range(after + 1, first)):
            earlier = counted(skipped, "earlier entry", "earlier entries")
            lines.append(Line(f"{earlier} from elsewhere. See: log", "quiet"))
        view = self.view(PUBLIC if self.is_screen_shared else GM)
        for logged in view.log(LogFilter(struck=True, after=first - 1, upto=through)):
            if self._own.get(logged.entry.number) != logged.entry.hash:
                lines += entry_lines(logged, addresses=False)
        return lines
