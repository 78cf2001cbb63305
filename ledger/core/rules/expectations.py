"""An `expect` line records nothing, and fails unless the table agrees."""

from ledger.core.draft import Draft, Intent
from ledger.errors import ExpectationError


class PrivateExpectationError(ExpectationError):
    """What was found may be known only to the Actor's player. `claim` leaves it out."""

    def __init__(self, message: str, claim: str) -> None:
        super().__init__(message)
        self.claim = claim


class Expect(Intent):
    what: str
    expected: object
    found: object
    private: bool = False  # a player's face-down card could change what is found

    def decide(self, draft: Draft) -> None:
        if self.expected == self.found:
            return
        claim = f"Expected {self.what} to be {self.expected}"
        message = f"{claim}, but the table says: {self.found}."
        raise PrivateExpectationError(message, claim) if self.private else ExpectationError(message)
