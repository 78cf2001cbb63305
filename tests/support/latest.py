"""The latest entry of a campaign in memory, in forms that are short enough to assert."""

from ledger.core.event import postings_of
from projections.narration.render.json import event_data


def _events(game, topic=None):
    return [event for event in game.steps[-1].entry.events if topic in (None, event.TOPIC)]


def remarks(game, line, **options):
    """Record a line, and join what its sender is told."""
    return " ".join(str(remark.value) for remark in game.record(line, **options).remarks)


def topics(game):
    return [event.TOPIC for event in _events(game)]


def told(game, topic):
    """The JSON of its events of one type, with every part open and each Actor as its name."""
    return [_with_names(event_data(event)) for event in _events(game, topic)]


def _with_names(value):
    if isinstance(value, list):
        return [_with_names(each) for each in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"id", "name"}:
        return value["name"]
    return {name: _with_names(each) for name, each in value.items()}


def pick(data, fields):
    return tuple(data[field] for field in fields.split())


def rows(items):
    """Shifts and the like, as tuples."""
    return [tuple(each.values()) for each in items]


def audiences(game, topic):
    """For each event, who may see each sealed part. The postings are always sealed from all."""
    return [
        {name: " ".join(part.audience) for name, part in event.parts() if name != "postings"}
        for event in _events(game, topic)
    ]


def transfers(game, topic=None):
    """Such as `Mira 2 AGI: available > face-down-play dodge (H4)`."""
    return [
        f"{posting.actor.name} {each.points} {each.stat}: {each.source} > {each.to}"
        + (f" {each.card}" if each.card else "")
        + f" ({each.rule})"
        for event in _events(game, topic)
        for posting in postings_of(event)
        for each in posting.transfers
    ]


def card_changes(game, topic=None):
    """Such as `Mira dodge: added (H2)`."""
    return [
        f"{posting.actor.name} {each.card.name}: {each.change} ({each.rule})"
        for event in _events(game, topic)
        for posting in postings_of(event)
        for each in posting.cards
    ]


def outcome(game, actor, card):
    """Of the one Action with that card in which the Actor took part."""
    events = told(game, "ActionResolved") + told(game, "ActionTried")
    outcomes = (event["outcome"] for event in events)
    (found,) = (each for each in outcomes if actor in each["actors"] and each["card"] == card)
    return found


def terms(*parts):
    """Such as `armor -2 Mira mail (R3, house)`: the kind, the value, whose, what, and why."""
    return [
        " ".join(filter(None, (each["kind"], f"{each['value']:+}", each["actor"], each["name"])))
        + f" ({each['rule']}, {each['basis']})"
        for part in parts
        for each in part
    ]
