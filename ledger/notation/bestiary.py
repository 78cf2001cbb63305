"""Where `spawn` finds a sheet that is not on the table."""

from ledger.core.table import AnyTable
from ledger.errors import RefusedError, TypingHint


class Bestiary:
    """Finds sheets to copy. This one has none, which suits an audit: a stored line has its own."""

    def campaign(self, title: str, *, exact: bool) -> tuple[str, AnyTable]:
        """Return the whole title and the table of another campaign of the same game."""
        raise RefusedError(
            "No other campaign can be reached from here.", TypingHint("Leave out `from`.")
        )

    def before_retiring(self, name: str) -> AnyTable | None:
        """Return the table just before an Actor or a series of that name last retired."""
        return None


NO_BESTIARY = Bestiary()
