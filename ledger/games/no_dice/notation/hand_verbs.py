"""The verbs of Hands and Sequences, and of the cards that stay Active in them."""

from collections.abc import Sequence

from ledger.core.active_card import Face
from ledger.core.draft import Intent
from ledger.core.rules.sessions import EndSession
from ledger.core.secrets import GM, GM_ONLY
from ledger.errors import AmbiguousError, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import PAUSE, Card
from ledger.games.no_dice.notation.phrases import (
    STAT,
    NoDiceReader,
    card_and_bid,
    cards_known,
    read_bid_and_clauses,
    read_card,
    read_points,
    read_purpose,
    read_stat,
    read_total,
)
from ledger.games.no_dice.notation.subjects import (
    Subjects,
    begun_by,
    fill_in_subject,
    name_comes_next,
    read_subjects,
)
from ledger.games.no_dice.rules.active import ActivateCard, ActivateGear, ActivateItems, Drop
from ledger.games.no_dice.rules.hands import BeginHand, EndHand, Join, Leave
from ledger.games.no_dice.rules.plays import Abort, Choice, Pass, PlayCards, Withdraw
from ledger.games.no_dice.rules.resolution import Resolve
from ledger.games.no_dice.rules.reveal import MakeRuling, Reveal
from ledger.games.no_dice.stats import SPELLINGS
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import RulingKind
from ledger.notation.cast_verbs import JOINING
from ledger.notation.grammar import Actors, Maybe, OneOf
from ledger.notation.lexer import Word
from ledger.notation.reader import Selection
from ledger.notation.slots import (
    PURPOSE,
    REASON,
    SIGNED,
    Eligible,
    HeldItem,
    KnownName,
    Number,
    OneActor,
    Targets,
    Who,
)
from ledger.notation.verb import DefaultForm, Verbs
from ledger.text import key_of

VERBS = Verbs()
ACTIVE_CARD = KnownName("CARD-OR-ITEM")  # completion asks the rules which can be dropped
_FACES: dict[str, Face] = {"hidden": "hidden", "veiled": "veiled", "open": "up"}
_FACE = Maybe(OneOf(*_FACES))
IDLE_ITEMS = HeldItem("ITEM,...", commas=True)  # completion asks the rules which can be activated
_SIDE = Who("WHO...", spaces=True)
_SEATS = OneOf([_SIDE, Maybe("vs", _SIDE)], "again")


def _takes_part(table: NoDiceTable, actor: NoDiceActor) -> bool:
    return table.hand is not None and table.takes_part(actor)


def _write_out_again(line: NoDiceReader) -> None:
    """Replace `again` with the last seats, unless it is somebody's name."""
    table = line.table
    if line.peek() != "again" or name_comes_next(line):
        return
    actors = [table.actors[seat] for seat in table.last_seats if seat in table.actors]
    actors = [actor for actor in actors if not actor.dead]
    if not actors:
        cause = "Nobody from an earlier Hand or Sequence is on the table"
        raise rule_refusal("H1", cause, "Name the seats.")
    if any(actor.concealed or not actor.known for actor in actors):
        line.line_audience = GM_ONLY
    line.read_instead([*(Word(actor.name, quoted=True) for actor in actors), *line.coming()[1:]])
    line.echo()


def _at_vs(line: NoDiceReader) -> bool:
    return line.peek() == "vs" and not line.is_name("vs")


def _read_seats(line: NoDiceReader, taken: Actors = ()) -> tuple[NoDiceActor, ...]:
    """Read the seats up to any `vs`. `taken` are those of the other side."""
    seats: dict[str, NoDiceActor] = {}
    while not seats or (line.more() and not _at_vs(line)):
        if seats:
            line.skip_and()
        who = line.who()
        for actor in who.actors:
            if actor in taken or (actor.id in seats and actor.id in who.named):
                raise line.malformed(f"{actor.name} is seated twice.")
        seats |= {actor.id: actor for actor in who.actors}
    return tuple(seats.values())


@VERBS.verb("sequence", _SEATS, "Begin an Action Sequence.", "sequence Mira Guard")
@VERBS.verb("hand", _SEATS, "Begin a Hand, in seat order.", "hand Mira Guard")
def _begin(line: NoDiceReader) -> Intent:
    _write_out_again(line)
    first = _read_seats(line)
    second = _read_seats(line, first) if line.flag("vs") else ()
    return BeginHand(first + second, line.verb == "sequence", (first, second) if second else ())


VERBS.regular(
    "end",
    [OneOf("session", "hand", "sequence")],
    "End the session, Hand or Sequence.",
    "end session",
    lambda what: EndSession() if what == "session" else EndHand(sequence=what == "sequence"),
)


VERBS.regular(
    "join",
    JOINING,
    "Seat Actors last in the open Hand or Sequence.",
    "join Guard3",
    Join,
    DefaultForm("Join the Hand", "Play"),
)
VERBS.regular(
    "leave",
    [Eligible(spaces=True, among=NoDiceTable.is_seated)],
    "Take Actors out of the open Hand or Sequence.",
    "leave Guard3",
    Leave,
    DefaultForm("Leave the Hand", "Play"),
)


@VERBS.verb(
    "activate",
    OneOf(
        [Who(), IDLE_ITEMS, _FACE],
        [OneOf(Who(), "all"), "gear"],
        [Who(), *card_and_bid(Targets()), _FACE],
    ),
    "Put items or a maintained card in play, before acting.",
    "activate Guard mail",
    for_players=True,
)
def _activate(line: NoDiceReader) -> Intent:
    if (line.peek(), line.peek(1)) == ("all", "gear"):
        line.keyword("all")
        everyone = _everyone(line)
        if line.author != GM:  # the GM's `all`, in an export or a request, is more than theirs
            line.said.pop()
            line.say_list(actor.name for actor in everyone.actors)
            line.actors_read.update(actor.id for actor in everyone.actors)
        line.keyword("gear")
        return ActivateGear(everyone, _read_face(line) or "up")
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
    return _read_maintained_card(line, who)


def _everyone(line: NoDiceReader) -> Selection[NoDiceActor]:
    """Return those who are seated, or else all whom the players know. A player means their own."""
    table = line.table
    actors = table.seated() if table.hand else [a for a in table.actors.values() if a.known]
    own = [actor for actor in actors if line.author in (GM, actor.player) and not actor.out]
    if not own:
        raise rule_refusal("H2", "Nobody is in play for `all` to stand for", "Name the Actors.")
    # The concealed come last, so that their gear does not change the order of the others'.
    return Selection(tuple(sorted(own, key=lambda actor: actor.concealed)), frozenset())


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


def _read_maintained_card(line: NoDiceReader, who: Selection[NoDiceActor]) -> Intent:
    typed, card = line.peek(), read_card(line)
    bids, found = read_bid_and_clauses(line, who.actors, card, dict.fromkeys(_FACES), typed)
    faces = [face for word, face in _FACES.items() if word in found]
    if len(faces) > 1:
        raise line.malformed("A card lies in one way: hidden, veiled or open.")
    choice = Choice(card, bids, found.get("at"), found.get("with"))
    return ActivateCard(who, choice, faces[0] if faces else "up")


@VERBS.verb(
    "drop",
    [Who(among=lambda table, actor: actor.active), Maybe(OneOf("card", "item")), ACTIVE_CARD],
    "Take an Active Card out of play.",
    "drop Guard mail",
    for_players=True,
)
def _drop(line: NoDiceReader) -> Intent:
    who = read_subjects(line)
    kind = line.flag("card", "item") if line.left() > 1 else None
    text = line.take("an Active Card").text
    cards = [card for actor in who.actors for card in actor.active]
    if not any(key_of(card.name) == key_of(text) for card in cards):
        # A hidden card answers to its whole name only, and is never suggested.
        seen = (card.name for actor in who.actors for card in actor.seen_by(line.author).active)
        text = line.match(text, seen, "one of their Active Cards", "H11")
    matches = {card.is_item: card.name for card in cards if key_of(card.name) == key_of(text)}
    if len(matches) > 1 and kind is None:
        raise AmbiguousError(
            f"Both a card and an item called {text} are Active. Put `card` or `item` before it."
        )
    is_item = kind == "item" if kind else next(iter(matches))
    return Drop(who, line.say_name(matches.get(is_item, text)), is_item)


def _read_choice(line: NoDiceReader, actors: tuple[NoDiceActor, ...]) -> Choice:
    typed, card = line.peek(), read_card(line)
    if card.name == PAUSE:
        if line.peek() in SPELLINGS and not line.at_number(1):
            return Choice(card, refreshes=read_stat(line))
        return Choice(card, (bid,) if (bid := read_points(line)) else ())
    clauses = {
        "helping": line.actor,
        "maintain": None,
        "for": lambda: read_purpose(line, ("at", "with", "helping", "maintain", "and")),
    }
    bids, found = read_bid_and_clauses(line, actors, card, clauses, typed)
    targets, item, helping = found.get("at"), found.get("with"), found.get("helping")
    return Choice(card, bids, targets, item, helping, "maintain" in found, purpose=found.get("for"))


_PLAY = (
    *card_and_bid(Targets(among=_takes_part)),
    Maybe("helping", OneActor(among=_takes_part)),
    Maybe("maintain"),
    PURPOSE,
)


@VERBS.verb(
    "play",
    OneOf(
        [Who(among=_takes_part), *_PLAY, Maybe("and", *_PLAY, usage="[and CARD STAT N ...]")],
        [OneActor(among=_takes_part), PAUSE, STAT],
    ),
    "Lay a card and its bid face down.",
    "play Mira strike STR 3 AGI 1 at Guard1",
    for_players=True,
)
def _play(line: NoDiceReader) -> Intent:
    who = read_subjects(line)
    choices = [_read_choice(line, who.actors)]
    while len(choices) < 3 and line.flag("and"):
        choices.append(_read_choice(line, who.actors))
    return PlayCards(who, tuple(choices))


@VERBS.verb(
    "pass",
    OneOf(Who(spaces=True, among=_takes_part), "all"),
    "Pass for this Round.",
    "pass all",
    for_players=True,
)
def _pass(line: NoDiceReader) -> Intent:
    if line.flag("all"):
        line.require_gm("pass for everyone")
        return Pass(None)
    return Pass(read_subjects(line, spaces=True))


def _read_one_subject(line: NoDiceReader, actors: Actors) -> NoDiceActor:
    fill_in_subject(line)
    return line.actor()


VERBS.regular(
    "withdraw",
    [Subjects(spaces=True, among=_takes_part)],
    "Take back a play or a pass, unseen.",
    "withdraw Mira",
    Withdraw,
    for_players=True,
)
VERBS.regular(
    "abort",
    [OneActor(among=_takes_part, reader=_read_one_subject)],
    "Take back the Actions waiting in a Sequence.",
    "abort Mira",
    Abort,
    for_players=True,
)


VERBS.regular(
    "reveal", [], "Turn the cards up, and show the provisional outcomes.", "reveal", Reveal
)


def _cards_to_resolve(table: NoDiceTable, actors: Sequence[NoDiceActor]) -> list[str]:
    revealed = [laid.play.card for actor in actors for laid in actor.laid if laid.revealed]
    return revealed + [card.name for actor in actors for card in actor.active if card.maintained]


def _read_ruled_card(line: NoDiceReader, actors: Actors) -> Card:
    """Read the card, and write in `modifier` before a number that has a sign."""
    card = read_card(line)
    if line.at_number():
        if (number := line.peek()).isdecimal():
            raise AmbiguousError(
                f"{number} could be the Difficulty, a modifier or the damage. "
                f"Write `difficulty {number}`, `+{number}` or `damage {number}`."
            )
        line.read_instead([Word("modifier"), *line.coming()])
    return card


def _ruling(
    who: Selection[NoDiceActor],
    card: Card,
    ruling: tuple[RulingKind, int] | str,
    reason: str | None,
) -> Intent:
    if isinstance(ruling, str):
        return MakeRuling(who, card, "void", 0, reason)
    return MakeRuling(who, card, *ruling, reason)


VERBS.regular(
    "ruling",
    [
        Subjects(among=lambda table, actor: actor.laid or actor.active),
        KnownName("CARD", _cards_to_resolve, reader=_read_ruled_card),
        OneOf(
            ["difficulty", Number(reader=lambda line, actors: read_total(line, "the Difficulty"))],
            ["modifier", SIGNED],
            ["damage", Number(reader=lambda line, actors: read_total(line, "the damage"))],
            "void",
        ),
        REASON,
    ],
    "Rule on a revealed Action.",
    'ruling Mira strike modifier +2 "from above"',
    _ruling,
)


VERBS.regular(
    "resolve", [], "Resolve every revealed Action, and end the Round.", "resolve", Resolve
)
