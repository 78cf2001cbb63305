"""An `expect` line records nothing, and fails unless the table agrees."""

from ledger.core.draft import AnyDraft, Intent
from ledger.errors import ExpectationError


class Expect(Intent):
    what: str
    expected: object
    found: object

    def decide(self, draft: AnyDraft) -> None:
        if self.expected != self.found:
            raise ExpectationError(
                f"Expected {self.what} to be {self.expected}, but the table says: {self.found}."
            )
