"""A player's wish for a try. It is no entry: only what the GM makes of it is recorded."""

from ledger.core.values import Value

ASK = "ask"  # the form that makes one
MOST_WAITING = 5  # of one player


class TryRequest(Value):
    """A notice for the GM's page. It waits until the GM or its player takes it down."""

    player: str
    text: str
    form: str  # the GM's, which opens with these values
    values: dict[str, str | bool | list[str]]
    asked: str = ""  # when, which tells it from the player's others and puts the oldest first
