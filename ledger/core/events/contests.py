"""The table's attention turning from one open contest to another."""

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.table import T


class ContestSetAside(Event):
    """The contest in play stays open, and waits. Later entries do not have its address."""

    TOPIC = "ContestSetAside"
    ROUTINE = True
    kind: str
    address: str

    def apply(self, table: T) -> T:
        return replace(table.with_contest_set_aside(), turn=table.entry)


class ContestResumed(Event):
    """A contest that was set aside is in play again, in its own scene."""

    TOPIC = "ContestResumed"
    ROUTINE = True
    ALSO_CALLED = ("cut",)
    kind: str
    address: str
    round: int

    @property
    def round_address(self) -> str:
        return f"{self.address}.{self.round}"

    def apply(self, table: T) -> T:
        resumed = next(each for each in table.set_aside if each.address == self.address)
        others = tuple(each for each in table.set_aside if each is not resumed)
        table = table.with_contest(resumed).in_scene_of(resumed.members)
        return replace(table, set_aside=others, turn=table.entry)
