"""Deciding a recorded line again, on the table and by the rules and house rules of its day."""

from typing import NoReturn

from msgspec.structs import replace

from ledger.campaign import Campaign, Decision, Step
from ledger.core.draft import Past
from ledger.core.events.sessions import CampaignCreated
from ledger.core.secrets import GM_ONLY
from ledger.errors import MalformedError, RefusedError
from ledger.notation.lexer import split
from projections.audit.findings import first_difference


def _no_dice(sides: int) -> NoReturn:
    raise RefusedError("the dice are missing from the line")


def _decided_again(step: Step, past: Past) -> Decision:
    entry, first = step.entry, step.entry.events[0]
    if entry.number == 1 and isinstance(first, CampaignCreated):
        # Its cards are its own copy, which a later program's common cards need not equal.
        created = Campaign.create(first.name, first.system)
        return Decision((first,), created.line, created.author, entry.rules)
    if not (words := split(entry.line.value or "")):
        raise MalformedError("the line is empty")
    author = entry.author.value or ""
    return step.before.decide(
        words, past=past, throw_die=_no_dice, author=author, from_file=True, rules=entry.rules
    )


def fault_in(step: Step, past: Past) -> str | None:
    """Return how the entry differs from what its line gives, if it does."""
    entry = step.entry
    if not 1 <= entry.rules <= step.after.game.rules_version:
        return "it claims a version of the rules that this program does not have"
    try:
        again = _decided_again(step, past)
    except (RefusedError, MalformedError) as error:
        # The refusal's own words could quote a face-down bid.
        return f"its recorded line is refused{f' by rule {error.rule}' if error.rule else ''}"
    lines = [again.line]
    if any(group.secret and len(group.members) == 1 for group in step.before.table.groups.values()):
        # Release 1 sealed a line that named such a group, but wrote down the member's name.
        lines.append(replace(again.line, audience=GM_ONLY))
    if (again.events, again.author) == (entry.events, entry.author) and entry.line in lines:
        return None
    stored_topics, topics = ([event.TOPIC for event in each.events] for each in (entry, again))
    if stored_topics != topics:
        return (
            f"it holds {', '.join(stored_topics)}, but its line gives {', '.join(topics) or 'none'}"
        )
    for stored, event in zip(entry.events, again.events, strict=True):
        if place := first_difference(stored, event):
            return f"`{place}` of its {event.TOPIC} is not what its recorded line gives"
    return "its line or its author is not as the ledger would have written it"
