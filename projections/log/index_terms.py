"""What an entry is found by: its words, for `search`, and its subjects, for `about`.

The session log holds those of the whole entry, secrets and all, so it only narrows a search down.
The same functions are then asked of the viewer's copy.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from ledger.core.event import Event, actors_named
from ledger.core.events.amendments import BalancesAmended
from ledger.core.events.harm import DamageDealt
from ledger.core.events.items import ItemGained, ItemLost, QuantityGained, QuantityLost
from ledger.core.events.sessions import SceneSet
from ledger.core.secrets import Sealed
from ledger.core.values import Ref
from ledger.similarity import folded
from ledger.text import key_of

# The fields of events that hold a name, and all that hold what people wrote.
_NAMES = frozenset({"name", "group", "card", "item"})
_TEXTS = _NAMES | {"text", "title", "reason", "purpose", "player", "background"}
_TEXTS |= {"guards", "hinders", "countered_by", "focus", "locus"}
# The common cards would match in every campaign, and postings only repeat names.
_PASSED_OVER = ("setup", "postings")


def _collect(value: object, field: str, fields: frozenset[str], found: dict[str, None]) -> None:
    if type(value) is str:
        if field in fields:
            found[value] = None
    elif type(value) is tuple or type(value) is list:
        for member in value:
            _collect(member, field, fields, found)
    elif type(value) is Sealed:
        _collect(value.value, field, fields, found)
    elif isinstance(value, Struct):
        for name in value.__struct_fields__:
            member = getattr(value, name)
            if not member or type(member) is int or name in _PASSED_OVER:
                continue
            if type(member) is not str or name in fields:
                _collect(member, name, fields, found)
    elif type(value) is dict:
        for name, member in value.items():
            _collect(member, name, fields, found)


def texts_of(events: Iterable[Event], fields: frozenset[str] = _TEXTS) -> list[str]:
    """Return the names and texts in the events, as far as these copies show them."""
    found: dict[str, None] = {}
    _collect(tuple(events), "", fields, found)
    return list(found)


def words_of(events: Iterable[Event]) -> str | None:
    return " ".join(dict.fromkeys(folded(" ".join(texts_of(events))).split())) or None


def is_routine(event: Event) -> bool:
    if isinstance(event, DamageDealt) and (harm := event.harm.value):
        return bool(harm.by and not harm.toggled)  # one blow among many
    return event.ROUTINE


def names_in(event: Event) -> list[str]:
    """Return the names of the Actors, groups, things and places in an event."""
    return [event.title] if isinstance(event, SceneSet) else texts_of([event], _NAMES)


def items_moved(event: Event) -> list[tuple[Ref, str]]:
    """Return each Actor who gains or loses an item in the event, with the item's name."""
    if isinstance(event, ItemGained) and (holding := event.holding.value):
        return [(actor, holding.item.name) for actor in holding.actors]
    if isinstance(event, ItemLost) and (fate := event.fate.value):
        return [(actor, fate.item) for actor in fate.actors]
    if isinstance(event, QuantityGained | QuantityLost) and (lot := event.lot.value):
        return [(actor, lot.item.name) for actor in lot.actors]
    if isinstance(event, BalancesAmended):
        changes = event.changes.value or ()
        return [(each.holder, each.balance.name) for each in changes if each.balance.item]
    return []


def id_tag(actor_id: str) -> str:
    return f"#{actor_id}"


@lru_cache(maxsize=4096)
def name_tag(name: str) -> str:
    """Return the tag of a name, which finds what has since been renamed, retired or lost."""
    return f"={key_of(name)}"


def subject_tags(events: Sequence[Event]) -> set[str]:
    told = [event for event in events if not is_routine(event)]
    names = {name_tag(name) for event in told for name in names_in(event)}
    return names | {id_tag(actor.id) for actor in actors_named(told)}
