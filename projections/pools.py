"""Every Actor's pools: the sum of the transfers in the events' postings, secrets and all."""

from collections.abc import Iterator

from msgspec.structs import asdict

from ledger.core.actor import EMPTY_POOL, Actor, Pool, Stat
from ledger.core.postings import Posting
from ledger.core.values import Value
from ledger.store.database import Row
from projections import schema
from projections.tracking import ActorsView, StoredRow


class Balance(Value):
    pool: Pool = EMPTY_POOL
    unseen: int = 0  # those of its spent points that others take for available

    @property
    def stat(self) -> Stat:
        pool = self.pool
        return Stat(pool.maximum, pool.spent - self.unseen, pool.damage, self.unseen)


Balances = dict[str, Balance]  # by Stat, in the order of the sheet


def balances_of(actor: Actor) -> Balances:
    """Return an Actor's balances as the aggregate has them, for the audit to compare."""
    return {name: Balance(actor.pool(name), stat.unseen) for name, stat in actor.stats.items()}


class PoolsView(ActorsView[Balances]):
    NAME, TABLE, KEY = "pools", schema.actor_pools, "stat"

    @staticmethod
    def rows_of(value: Balances) -> Iterator[Row]:
        for stat, balance in value.items():
            yield {"stat": stat, **asdict(balance.pool), "unseen": balance.unseen}

    @staticmethod
    def value_of(rows: list[StoredRow]) -> Balances:
        return {
            row["stat"]: Balance(Pool(*map(row.__getitem__, Pool.__struct_fields__)), row["unseen"])
            for row in rows
        }

    def post(self, posting: Posting) -> None:
        if not (posting.transfers or posting.closed):
            return
        balances = dict(self.get(posting.actor.id))
        for transfer in posting.transfers:
            was = balances.get(transfer.stat) or Balance()
            if not transfer.points:  # it puts the pool last on the sheet
                balances.pop(transfer.stat, None)
            unseen = was.unseen + transfer.change_to("unseen")
            balances[transfer.stat] = Balance(was.pool.after(transfer), unseen)
        for stat in posting.closed:
            del balances[stat]
        self.put(posting.actor.id, balances)
