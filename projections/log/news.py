"""Following a campaign as it grows: new entries are read once, and filtered for each seat."""

from collections.abc import Callable, Collection, Iterable
from uuid import UUID

from ledger.campaign import Campaign
from ledger.core.values import Value
from ledger.seats.register import seats_opened
from ledger.seats.seating import viewer_at
from ledger.service import Ledger
from projections.visibility import SeenStep, Undone, ViewerFilter

PAGE = 100  # entries


class News(Value):
    """What has happened to a campaign since entry `after`."""

    after: int
    _campaign: Campaign
    told: dict[str, bytes] = {}  # by seat; with none, each reader has to catch up for itself
    revoked: frozenset[str] = frozenset()
    rewritten: bool = False  # the database was restored, and what was told may be gone

    @staticmethod
    def none_yet(ledger: Ledger, campaign: UUID) -> "News":
        now = ledger.history.current(campaign)
        return News(now.entry, now)

    @property
    def latest(self) -> int:
        return self._campaign.entry

    def next(
        self, ledger: Ledger, digests: Collection[str], tell: Callable[[Iterable[SeenStep]], bytes]
    ) -> "News":
        """Return what has happened since, with the new entries told for each open seat."""
        history, known = ledger.history, self._campaign
        head = history.head(known.id)
        # After the head, so that nothing recorded after a revocation reaches the revoked.
        seats = {d: s for d, s in seats_opened(ledger.db, known.id).items() if d in digests}
        revoked = frozenset(digests) - seats.keys()
        if head.hash == known.hash:
            return News(known.entry, known, revoked=revoked)
        if head.entry - known.entry > PAGE:
            return News(known.entry, history.at(known.id, head.entry), revoked=revoked)
        rows = list(history.rows(known.id, known.version - 1, head.version))
        if not rows or rows[0].hash != known.hash:
            return News(known.entry, history.current(known.id), rewritten=True)
        steps = list(history.steps(known, rows[1:]))
        now = steps[-1].after
        filters = {
            seat: ViewerFilter("", viewer_at(seat, now.table.players)) for seat in seats.values()
        }
        undone = Undone(history, known.id, known.entry)
        told = {seat: tell(each.steps(steps, undone)) for seat, each in filters.items()}
        return News(known.entry, now, told, revoked)
