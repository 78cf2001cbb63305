"""The verb `activate`, for items, gear, or a card and its bid."""

from ledger.core.active_card import Face
from ledger.core.draft import Intent
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.notation.phrases import (
    NoDiceReader,
    card_and_bid,
    cards_known,
    read_bid_and_clauses,
    read_card,
)
from ledger.games.no_dice.notation.subjects import begun_by, read_subjects
from ledger.games.no_dice.rules.active import ActivateCard, ActivateGear, ActivateItems
from ledger.games.no_dice.rules.plays import Choice
from ledger.notation.grammar import Maybe, OneOf
from ledger.notation.reader import Selection
from ledger.notation.slots import HeldItem, Targets, Who
from ledger.notation.verb import Verbs

_FACES: dict[str, Face] = {"hidden": "hidden", "veiled": "veiled", "open": "up"}
_FACE = Maybe(OneOf(*_FACES))
IDLE_ITEMS = HeldItem("ITEM,...", commas=True)  # completion asks the rules which can be activated
VERBS = Verbs()


@VERBS.verb(
    "activate",
    OneOf([Who(), IDLE_ITEMS, _FACE], [Who(), "gear"], [Who(), *card_and_bid(Targets()), _FACE]),
    "Put items or a maintained card in play, before acting.",
    "activate Guard mail",
    for_players=True,
)
def _activate(line: NoDiceReader) -> Intent:
    who = read_subjects(line)
    held = [item.name for actor in who.actors for item in actor.items]
    first = line.coming()[0].text if line.more() else ""
    if _at_last_name(line):
        if line.peek() == "gear" and not _is_an_item_called_gear(line, held):
            line.flag("gear")
            return ActivateGear(who, _read_face(line) or "up")
        if "," not in first or begun_by(first, held):
            return ActivateItems(who, (line.item(who.actors, "H5"),), _read_face(line))
    has_comma = "," in first or line.peek(1).startswith(",")
    if has_comma or (begun_by(first, held) and not begun_by(first, cards_known(line))):
        return ActivateItems(who, _read_items(line, held), _read_face(line))
    return _read_card(line, who)


def _at_last_name(line: NoDiceReader) -> bool:
    return line.left() < 2 or (line.left() == 2 and line.peek(1) in _FACES)


def _is_an_item_called_gear(line: NoDiceReader, held: list[str]) -> bool:
    names = begun_by("gear", held)
    return any(name.lower() == "gear" for name in names) if line.from_file else bool(names)


def _read_face(line: NoDiceReader) -> Face | None:
    return _FACES.get(line.flag(*_FACES) or "")


def _read_items(line: NoDiceReader, held: list[str]) -> tuple[str, ...]:
    typed: list[str] = []
    while not typed or (line.more() and line.peek() not in _FACES):
        typed += line.comma_list("an item", lambda text: bool(begun_by(text, held)))
    items = [line.match(text, held, "one of their items", "H5") for text in typed]
    if twice := next((item for item in items if items.count(item) > 1), None):
        raise line.malformed(f"{twice} is given twice.")
    line.say_list(items)
    return tuple(items)


def _read_card(line: NoDiceReader, who: Selection[NoDiceActor]) -> Intent:
    typed, card = line.peek(), read_card(line)
    bids, found = read_bid_and_clauses(line, who.actors, card, dict.fromkeys(_FACES), typed)
    faces = [face for word, face in _FACES.items() if word in found]
    if len(faces) > 1:
        raise line.malformed("A card lies in one way: hidden, veiled or open.")
    choice = Choice(card, bids, found.get("at"), found.get("with"))
    return ActivateCard(who, choice, faces[0] if faces else "up")
