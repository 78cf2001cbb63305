"""An `expect` line records nothing, and fails unless the table agrees."""

from ledger.core.draft import Draft, Intent
from ledger.errors import ExpectationError


class Expect(Intent):
    what: str
    expected: object
    found: object
    private_to: str | None = None  # the id of the Actor whose face-down card could change `found`

    def decide(self, draft: Draft) -> None:
        if self.expected != self.found:
            raise ExpectationError(
                f"Expected {self.what} to be {self.expected}, but the table says: {self.found}."
            )
