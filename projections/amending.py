"""What a game is given, and gives back, when a what-if is to be carried out."""

from typing import Generic

from ledger.core.entry import Entry
from ledger.core.table import T
from ledger.core.values import Value


class Since(Value, Generic[T]):
    """What has followed a resolution, as the GM may see it."""

    table: T  # as it is now
    amendments: tuple[Entry, ...]  # the standing entries that amend the resolution
    rest_of_hand: tuple[Entry, ...]


class Offer(Value):
    lines: tuple[str, ...] = ()  # in the notation, in the order in which to record them
    not_amended: tuple[str, ...] = ()  # a sentence for each difference that they leave
    complete: bool = True  # false if the imagined Round could not be decided to its end
