"""Stashes, which belong to the whole party (E14)."""

from ledger import limits
from ledger.core.actor import Actor
from ledger.core.draft import Draft, Intent
from ledger.core.events.stashes import StashAdded
from ledger.core.rules.actors import check_name_is_free
from ledger.core.values import Ref
from ledger.errors import rule_refusal

# The only verbs that may name a stash. So it sits in no contest, and is nobody's Target.
_STASH_VERBS = frozenset(
    {"counter", "gain", "pay", "share", "item", "give", "lose", "break", "repair"}
    | {"describe", "note", "rename", "retire", "expect"}
)


def may_name(verb: str, actor: Actor) -> bool:
    """Return whether a line of this verb may name the Actor, which could be a stash."""
    return not actor.stash or verb in _STASH_VERBS


def check_may_name(verb: str, actor: Actor) -> None:
    if not may_name(verb, actor):
        cause = f"{actor.name} is a stash, which only holds counters and items"
        raise rule_refusal("E14", cause, "Name a character or a foe.")


def check_stash_stays_open(holder: Actor, name: str, *, secret: bool) -> None:
    """Refuse to put anything secret in a stash."""
    if holder.stash and secret:
        cause = f"{name} would be secret, and everyone sees what is in {holder.name}"
        raise rule_refusal("E14", cause, "Have the GM make it open, or let an Actor keep it.")


class AddStash(Intent):
    name: str

    def decide(self, draft: Draft) -> None:
        total = len(draft.table.actors) + 1
        limits.enforce(total, limits.ACTORS_IN_CAMPAIGN, "Actors in a campaign")
        check_name_is_free(draft, [self.name])
        draft.emit(StashAdded(Ref(f"{draft.entry}.1", self.name)))
