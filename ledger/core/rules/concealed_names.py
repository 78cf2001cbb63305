"""Keeping a concealed Actor's name out of the texts that the players read."""

import re
from collections.abc import Iterable

from ledger.core.actor import Actor
from ledger.core.draft import Draft, Intent
from ledger.core.secrets import GM
from ledger.core.table import AnyTable
from ledger.core.values import Ref, ids_of
from ledger.errors import RefusedError, TypingHint, rule_refusal
from ledger.similarity import folded

_ARTICLES = ("the", "and")


def name_in(text: str, table: AnyTable, unknown: Iterable[Actor]) -> str | None:
    """Return a name in the text that is one of these Actors', or that of a group of strangers."""
    names = {actor.id: actor.name for actor in unknown}
    if not names:
        return None
    groups = [
        group.name
        for group in table.groups.values()
        if any(member in names for member in group.members) and not table.any_known(group.members)
    ]
    wanted = [*names.values(), *groups]
    known = (actor.name for actor in table.actors.values() if actor.known)
    familiar = {*_ARTICLES, *folded(" ".join(known)).split()}
    whole = next((name for name in wanted if _has_word(text, name)), None)
    return whole or next((name for name in wanted if _has_part(text, name, familiar)), None)


def _has_word(text: str, word: str) -> bool:
    # Only Latin letters continue a word: other scripts inflect a name, or have no spaces.
    key, words = folded(word), folded(text)
    return key in words and bool(
        re.search(f"(?<![a-z0-9]){re.escape(key)}(e?s)?(?![a-z0-9])", words)
    )


def _has_part(text: str, name: str, familiar: set[str]) -> bool:
    """Return whether the text has the name's last word, or another with its capital letter."""
    words = name.split()
    parts = (word for word in words if len(word) > 2 and folded(word) not in familiar)
    return any(
        _has_word(text, part) and (part == words[-1] or (part.istitle() and part in text))
        for part in parts
    )


class OpenText(Intent, kw_only=True):
    """A line with a text that the players may read. The GM's must give no foe away."""

    openly: bool = False  # the line says `open`, so it goes to the players as it is

    def concealed_name(self, table: AnyTable) -> str | None:
        """Return the name of a concealed Actor that the players would read."""
        raise NotImplementedError

    def needs_open(self, table: AnyTable) -> bool:
        """Return whether the GM's line must say `open` to reach the players at once."""
        return self.concealed_name(table) is not None

    def is_guarded(self, draft: Draft) -> bool:
        """Return whether to check the text. Refusing a player's would tell who is hidden."""
        return draft.rules >= 3 and draft.author == GM and not self.openly

    def check_text(self, draft: Draft, *, may_be_secret: bool = True) -> None:
        """Refuse the GM's text if it would give the players a concealed Actor's name."""
        if self.is_guarded(draft) and (name := self.concealed_name(draft.table)):
            otherwise = "`secret` to keep it from them" if may_be_secret else "leave the name out"
            raise RefusedError(
                f"{name} is concealed, and the players would read that name.",
                TypingHint(
                    f"After the text in quotes, add `open` to tell them, or {otherwise}.",
                    on_page="Leave the name out, or tick the box that lets them read it.",
                ),
            )


def concealed_name_in(text: str, table: AnyTable, but: tuple[Ref, ...] = ()) -> str | None:
    """Return the name of a concealed Actor that the text holds, if any."""
    spared = set(ids_of(but))
    return name_in(text, table, (a for a in table.concealed_actors() if a.id not in spared))


def check_reason(draft: Draft, reason: str | None, shown_with: tuple[Ref, ...] = ()) -> None:
    """Refuse the GM's reason if it names a concealed Actor, but for those it is `shown_with`."""
    if not reason or draft.rules < 3 or draft.author != GM:
        return
    if name := concealed_name_in(reason, draft.table, shown_with):
        cause = f"{name} is concealed, and the players would read that name in the reason"
        raise rule_refusal("H17", cause, "Leave the name out, or put it in a secret note.")


def check_reasons(draft: Draft) -> None:
    """Refuse the GM's line if the players would read a concealed Actor's name in its reason."""
    for event in (event for event in draft.events if not event.concealed):
        shown = (part.value for _, part in event.parts() if set(part.audience) - {GM})
        for each in (event, *shown):
            check_reason(draft, getattr(each, "reason", None) or getattr(each, "purpose", None))
