"""Sizes past which input is refused."""

from ledger.errors import LimitError, WayOut

MIB = 2**20  # bytes
NAME_CHARACTERS = 80
TEXT_CHARACTERS = 20_000
LINE_BYTES = 64 * 1024
NUMBER = 1_000
COUNT = 1_000_000_000  # in a counter, or of one item
DICE = 1_000  # in one roll
SIDES = 1_000_000
ENTRY_NUMBER = 2**53 - 1  # the largest integer that every JSON reader holds exactly
ACTORS_IN_HAND = 200
OPEN_CONTESTS = 50
ACTORS_IN_CAMPAIGN = 10_000
ITEMS_ON_AN_ACTOR = 1_000
# Each line looks through these, so they are kept to what a table can use.
COUNTERS_ON_AN_ACTOR = 100
CLOCKS = 100
DESCRIPTIONS = 500  # of all but Actors, who carry their own
LINES_SPAWNED = 10_000  # those of the sheet, times the copies
REQUESTS_WAITING = 5  # of one player
REQUEST_CHARACTERS = 2_000  # in its line, and in the GM's answer
PROBLEMS_TOLD = 30  # of one file or roster, in one run
TEXT_FILE_MIB = 64  # of any file that is read whole, which an archive is not


def enforce(count: int, limit: int, what: str, *ways_out: WayOut) -> None:
    """Refuse a count that is over its limit."""
    if count > limit:
        raise LimitError(f"The limit is {limit:,} {what}, and this makes {count:,}.", *ways_out)
