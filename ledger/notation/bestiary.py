"""Where `spawn` finds a sheet that is not on the table."""

from ledger.core.table import AnyTable
from ledger.errors import RefusedError, TypingHint


class Bestiary:
    """This one holds nothing. An audit needs no more, as a recorded line brings its sheet."""

    def campaign(self, title: str, *, exact: bool) -> tuple[str, AnyTable]:
        """Another campaign of the same game: its whole title, and its table."""
        raise RefusedError(
            "No other campaign can be reached from here.", TypingHint("Leave out `from`.")
        )

    def before_retiring(self, name: str) -> AnyTable | None:
        """This campaign's table, just before an Actor or a series of that name last retired."""
        return None


NO_BESTIARY = Bestiary()
