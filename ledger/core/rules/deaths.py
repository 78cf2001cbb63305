"""Death (E12), and returning from death or retirement (E13)."""

from typing import Generic

from ledger import limits
from ledger.core.actor import A, Actor, PointsAt, by_audience, refs
from ledger.core.draft import Draft, Intent
from ledger.core.events.deaths import ActorsDied, ActorsReturned, Death, Returning
from ledger.core.journal import Journal
from ledger.core.rules.contests import refusal_if_set_aside
from ledger.core.secrets import AUDIT_ONLY, Sealed
from ledger.core.values import Ref, collected
from ledger.errors import RefusedError, Suggestion, TypingHint, rule_refusal
from ledger.lookalikes import check_distinct
from ledger.text import excerpt, key_of, series_of

# The verbs that can name the dead: anywhere in the line, or only as the one who gives.
_ABOUT_THE_DEAD = ("describe", "expect", "group", "note", "rename", "retire", "return", "show")
_TAKING_FROM_THE_DEAD = ("give", "pay", "share")


def may_name_the_dead(verb: str, *, first: bool) -> bool:
    """Return whether a line can name a dead Actor, first or else later on."""
    return verb in _ABOUT_THE_DEAD or (first and verb in _TAKING_FROM_THE_DEAD)


def refusal_of_the_dead(actor: Actor) -> RefusedError:
    way_out = Suggestion(
        "{} and {} can still take from the sheet, and the GM can {} {who}.",
        "give",
        "pay",
        "return",
        who=actor.name,
    )
    return rule_refusal("E12", f"{actor.name} is dead", way_out)


class Kill(Intent, Generic[A]):
    """Each game has a subclass, which takes the dead out of its contests."""

    actors: tuple[A, ...]
    reason: str | None

    def decide(self, draft: Draft) -> None:
        for actor in self.actors:
            if refusal := refusal_if_set_aside(draft.table, actor):
                raise refusal
        for batch in by_audience(self.actors):
            journal = Journal[A]()
            for actor in batch:
                self.drop_cards(draft, journal, actor)
            death = Sealed(Death(refs(batch), self.reason), batch[0].name_audience)
            draft.emit(ActorsDied(death, postings=journal.postings()))

    def drop_cards(self, draft: Draft, journal: Journal[A], actor: A) -> None:
        """Post the end of its Active Cards, in a game that has them."""


class Return(Intent):
    """Brings back the dead, and the retired Actors or series of these names."""

    event: type[ActorsReturned]  # the game's own
    dead: tuple[Actor, ...]
    retired: tuple[str, ...]

    def decide(self, draft: Draft) -> None:
        retired = _last_sheets(draft, self.retired)
        total = len(draft.table.actors) + len(retired)
        limits.enforce(total, limits.ACTORS_IN_CAMPAIGN, "Actors in a campaign")
        for batch in by_audience([*self.dead, *retired]):
            journal = Journal[Actor]()
            absent = [actor for actor in batch if actor.id not in draft.table.actors]
            for actor in absent:
                _reopen_sheet(journal, actor)
            still_out = refs(actor for actor in batch if actor.is_beaten())
            draft.emit(
                self.event(
                    Sealed(Returning(refs(batch), still_out), batch[0].name_audience),
                    Sealed(tuple(actor.bare_sheet() for actor in absent), AUDIT_ONLY),
                    postings=journal.postings(),
                )
            )


def _reopen_sheet(journal: Journal[Actor], actor: Actor) -> None:
    for name, stat in actor.stats.items():
        journal.add_points(actor, name, stat.maximum, "E13")
        journal.move(actor, PointsAt(name, stat.damage, "available"), "damage", "E13")
        journal.move(actor, PointsAt(name, stat.spent, "available"), "spent", "E13")
    for account in actor.accounts:
        journal.add(actor, account, account.balance, "E13")


def _last_sheets(draft: Draft, names: tuple[str, ...]) -> list[Actor]:
    """Return the retired Actors whom the names mean, as they last were."""
    if not names:
        return []
    latest = {ref.id: (entry, ref) for entry, ref in draft.past.retirements(before=draft.entry)}
    absent = [each for each in latest.values() if each[1].id not in draft.table.actors]
    wanted = dict.fromkeys(each for name in names for each in _last_called(draft, name, absent))
    _check_names_free(draft, [ref.name for _, ref in wanted])
    return [
        actor
        for entry, retired in collected(wanted).items()
        for actor in draft.past.table_after(entry - 1).present(retired)
    ]


def _last_called(draft: Draft, name: str, absent: list[tuple[int, Ref]]) -> list[tuple[int, Ref]]:
    """Return the last to retire under the name, or else those of the series who retired last."""
    key = key_of(name)
    found = [each for each in absent if key_of(each[1].name) == key]
    found = found or [each for each in absent if series_of(key_of(each[1].name)) == key]
    if not found:
        way_out = Suggestion("To bring back one who is out, use {} or {}.", "heal", "rest")
        if draft.table.named(name) or key in draft.table.groups:
            raise rule_refusal("E13", f"{name} is neither dead nor retired", way_out)
        cause = f"Nobody called {excerpt(name)} is dead or retired"
        raise rule_refusal("E13", cause, TypingHint("Give a retired Actor's whole name."))
    last = max(entry for entry, _ in found)
    return [each for each in found if each[0] == last]


def _check_names_free(draft: Draft, names: list[str]) -> None:
    table = draft.table
    taken = [each.name for each in (*table.actors.values(), *table.groups.values())]
    keys = set(map(key_of, taken))
    for name in names:
        if key_of(name) in keys:
            way_out = Suggestion("First {} or {} the one who has it.", "rename", "retire")
            if key_of(name) in table.groups:
                way_out = Suggestion("First empty the group: {}", "group NAME remove WHO")
            raise rule_refusal("E13", f"The retired {name}'s name is in use again", way_out)
    check_distinct(names, taken)
