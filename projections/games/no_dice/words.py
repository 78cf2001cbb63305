"""Plays, cards and outcomes in a few words."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ledger.core.active_card import ActiveCard
from ledger.core.values import Item, Points, Ref, Shift, collected, grouped
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.values import Outcome, Play, Ruling, total
from projections.narration.narrative import Actors, Quoted, Reason, Words, separated, text_of
from projections.narration.words import bracketed, describe_item


def describe_points(points: tuple[Points, ...]) -> str:
    return " ".join(f"{each.stat} {each.points}" for each in points)


def list_shifts(shifts: Sequence[Shift]) -> Words:
    """Return the points that moved, with the Actors who moved the same ones together."""
    by_actor: dict[Ref, Counter[str]] = {}
    for shift in shifts:
        by_actor.setdefault(shift.actor, Counter())[shift.stat] += shift.points
    alike = collected(
        (", ".join(f"{stat} {n}" for stat, n in points.items()), actor)
        for actor, points in by_actor.items()
    )
    return separated("; ", ((Actors(who), f" {points}") for points, who in alike.items()))


def aimed(targets: Sequence[Ref]) -> Words:
    """Return ` at Brute`, or nothing if there is no Target."""
    return (" at ", Actors(targets)) if targets else ()


def play_words(play: Play) -> Words:
    """Return a play much as it is typed: `strike STR 4 at Brute`."""
    return f"{play.card} {play.refreshes or describe_points(play.bids)}", particulars(play)


def describe_play(play: Play) -> str:
    return text_of(play_words(play))


def particulars(play: Play) -> Words:
    """Return what follows the card and its bid."""
    return (
        aimed(play.targets),
        f" with {play.item}" if play.item else "",
        (", helping ", play.helping) if play.helping else (),
        ", to maintain" if play.maintain else "",
        (", for ", Quoted(play.purpose)) if play.purpose else (),
    )


def alike_plays(plays: tuple[Play, ...]) -> list[tuple[tuple[Ref, ...], Play]]:
    """Return identical plays once each, with who made them, in the order of their Phases."""
    in_order = sorted(plays, key=lambda play: play.phase)
    alike = grouped(in_order, lambda play: (play.phase, describe_play(play)))
    return [(tuple(play.actor for play in same), same[0]) for same in alike.values()]


def card_numbers(card: ActiveCard) -> list[str]:
    """Return an Active Card's points, Strength and item, and whether it is maintained."""
    numbers = [describe_points(card.points)] if card.points else []
    if card.strength is not None:
        numbers.append(f"Strength {card.strength}")
    if card.item:
        numbers.append(f"with {card.item}")
    return [*numbers, "maintained"] if card.maintained else numbers


@lru_cache(maxsize=1024)  # a card lies unchanged for many boards and pages
def describe_active(card: ActiveCard, item: Item | None) -> str:
    """Return an Active Card as a sheet lists it."""
    if card.masked:
        return f"{card.name}{text_of(aimed(card.targets))} [veiled]"
    text = describe_item(item) if card.is_item and item else card.name
    text += text_of(aimed(card.targets)) + bracketed(card_numbers(card))
    return text if card.face == "up" else f"{text} [{card.face}]"


def describe_active_cards(actor: NoDiceActor) -> list[str]:
    return [describe_active(card, actor.item(card.name)) for card in actor.active]


def ruling_words(ruling: Ruling, action: str) -> Words:
    """Return a ruling, with `action` as the name of the Action that it is about."""
    what = {
        "difficulty": f"has Difficulty {ruling.value}",
        "modifier": f"gets {ruling.value:+}",
        "damage": f"deals {ruling.value}",
        "void": "is void",
    }[ruling.kind]
    return Actors(ruling.actors), f"'s {action} {what}", Reason(ruling.reason)


def describe_ruling(ruling: Ruling) -> str:
    return text_of(ruling_words(ruling, ruling.card))


def describe_card(card: Card) -> str:
    """Return a card's Stats and traits."""
    if card.relevant is None:
        return "no bid; Action Sequences only"
    stats = "/".join(stat for stat in (card.relevant, card.secondary) if stat)
    traits = [f"{stats} against {card.opposing}" if card.opposing else stats]
    traits += [t for t in ("ability", "companion", "maintainable", "area") if getattr(card, t)]
    if card.arms:
        traits.append("makes its item Active")
    for trait in ("damage", "heals", "guards", "hinders", "countered_by"):
        if value := getattr(card, trait):
            shown = value if isinstance(value, str) else ", ".join(value)
            traits.append(f"{trait.replace('_', ' ')} {shown}")
    return "; ".join(traits)


def is_several(outcome: Outcome) -> bool:
    """Return whether it stands for alike Actions told as one, and not for a joint Action (R6)."""
    return len(outcome.actors) > 1 and all(t.kind != "cooperation" for t in outcome.strength)


def describe_action(outcome: Outcome) -> str:
    """Return `Mira: strike at Brute`, as the heading of a sum."""
    kept = "maintained " if outcome.maintained else ""
    each = "each of " if is_several(outcome) else ""
    return text_of(
        (each, Actors(outcome.actors), f": {kept}{outcome.card}", aimed(outcome.targets))
    )


def verdict(outcome: Outcome) -> str:
    """Return `succeeds`, `fails`, or `fails, and 2 notice`."""
    if outcome.success:
        return "succeeds"
    if not outcome.noticed:
        return "fails"
    return f"fails, and {outcome.noticed} {'notices' if outcome.noticed == 1 else 'notice'}"


def arithmetic(outcome: Outcome) -> str:
    """Return Strength, less Difficulty, less Active Cards: `8 - 5 - 2 = 1`."""
    text = f"{total(outcome.strength)} - {-total(outcome.difficulty)}"
    if defence := -total(outcome.defence):
        text += f" - {defence}"
    return f"{text} = {outcome.score}"
