"""Revising an item, an Ability, a card or a condition, keeping what the line omits (E10)."""

from collections.abc import Iterable

from ledger.core.draft import Draft
from ledger.core.values import Bonus, Value
from ledger.errors import Suggestion, rule_refusal
from ledger.text import key_of


class Revision(Value):
    """How a line treats the thing of that name, if there is one already."""

    secret: bool | None = None  # None leaves it as it is
    afresh: bool = False  # nothing but its secrecy is kept

    def is_secret(self, draft: Draft, name: str, *, was: bool, cards: Iterable[str] = ()) -> bool:
        """Return whether the thing is secret after the line. It is if it names a secret card."""
        secret = was if self.secret is None else self.secret
        card = next(filter(draft.table.is_secret_card, cards), None)
        if secret or card is None:
            return secret
        if self.secret is False and draft.rules >= 3:
            cause = f"{name} would give away the secret card {card}"
            raise rule_refusal(
                "E10", cause, Suggestion("Open the card first, with: {}", "card NAME open")
            )
        remark = f"{name} is kept secret, or it would give away the secret card {card}."
        if remark not in draft.remarks:
            draft.remark(remark)
        return True


def revised_bonuses(draft: Draft, old: Iterable[Bonus], new: Iterable[Bonus]) -> tuple[Bonus, ...]:
    """Return the old bonuses with the new ones in their places. One of +0 goes."""
    by_name = {key_of(bonus.name): bonus for bonus in (*old, *new)}
    return tuple(bonus for bonus in by_name.values() if bonus.value or draft.rules < 3)
