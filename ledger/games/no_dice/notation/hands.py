"""The verbs of Scenes, Hands and Sequences."""

from typing import cast

from ledger.core.draft import Intent
from ledger.core.rules.sessions import EndSession
from ledger.core.secrets import GM_ONLY
from ledger.errors import AmbiguousError, rule_refusal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import PAUSE
from ledger.games.no_dice.notation.activation import read_activation
from ledger.games.no_dice.notation.phrases import (
    NoDiceReader,
    read_bid_and_clauses,
    read_card,
    read_points,
    read_stat,
    read_total,
)
from ledger.games.no_dice.notation.subjects import fill_in_subject, name_comes_next, read_subjects
from ledger.games.no_dice.notation.tries import read_try
from ledger.games.no_dice.rules.active import Drop
from ledger.games.no_dice.rules.hands import BeginHand, EndHand, Join, Leave
from ledger.games.no_dice.rules.plays import Abort, Choice, Pass, PlayCards, Withdraw
from ledger.games.no_dice.rules.resolution import Resolve
from ledger.games.no_dice.rules.reveal import MakeRuling, Reveal
from ledger.games.no_dice.stats import SPELLINGS
from ledger.games.no_dice.values import RulingKind
from ledger.notation.lexer import Word
from ledger.notation.reasons import read_reason
from ledger.notation.verb import Verbs
from ledger.text import key_of

VERBS = Verbs()


@VERBS.verb(
    "try WHO CARD-OR-STAT [at TARGET] [with ITEM|nothing] [difficulty N] [+N|-N] [helping ACTOR] "
    "[for TEXT] [secret]",
    "Resolve an Action that nobody opposes.",
    "try Mira climb at Wall with rope",
)
def _try(line: NoDiceReader) -> Intent:
    return read_try(line)


def _write_out_again(line: NoDiceReader) -> None:
    """`again` stands for the last seats, unless it is somebody's name."""
    table = line.table
    if line.peek() != "again" or name_comes_next(line):
        return
    seats = table.hand.seats if table.hand else table.last_seats  # H1 refuses an open one
    actors = [table.actors[seat] for seat in seats if seat in table.actors]
    if not actors:
        cause = "Nobody from an earlier Hand or Sequence is on the table"
        raise rule_refusal("H1", cause, "Name the seats.")
    if any(actor.concealed or not actor.known for actor in actors):
        line.line_audience = GM_ONLY
    line.read_instead([*(Word(actor.name, quoted=True) for actor in actors), *line.coming()[1:]])
    line.echo()


def _read_seats(line: NoDiceReader) -> tuple[NoDiceActor, ...]:
    _write_out_again(line)
    seats: dict[str, NoDiceActor] = {}
    while not seats or line.more():
        if seats:
            line.skip_and()
        who = line.who()
        if twice := next((a for a in who.actors if a.id in seats and a.id in who.named), None):
            raise line.malformed(f"{twice.name} is seated twice.")
        seats |= {actor.id: actor for actor in who.actors}
    return tuple(seats.values())


@VERBS.verb("hand WHO... | hand again", "Begin a Hand, in seat order.", "hand Mira Guard")
def _hand(line: NoDiceReader) -> Intent:
    return BeginHand(_read_seats(line), sequence=False)


@VERBS.verb("sequence WHO... | sequence again", "Begin an Action Sequence.", "sequence Mira Guard")
def _sequence(line: NoDiceReader) -> Intent:
    return BeginHand(_read_seats(line), sequence=True)


@VERBS.verb("end session|hand|sequence", "End the session, Hand or Sequence.", "end session")
def _end(line: NoDiceReader) -> Intent:
    what = line.keyword("session", "hand", "sequence")
    return EndSession() if what == "session" else EndHand(sequence=what == "sequence")


@VERBS.verb("join WHO", "Seat Actors last in the open Hand or Sequence.", "join Guard3")
def _join(line: NoDiceReader) -> Intent:
    return Join(line.who(spaces=True))


@VERBS.verb("leave WHO", "Take Actors out of the open Hand or Sequence.", "leave Guard3")
def _leave(line: NoDiceReader) -> Intent:
    return Leave(line.who(spaces=True))


@VERBS.verb(
    "activate WHO ITEM,... [hidden|veiled|open] | activate WHO gear | "
    "activate WHO CARD STAT N [STAT N] [at WHO] [with ITEM|nothing] [hidden|veiled|open]",
    "Put items or a maintained card in play, before acting.",
    "activate Guard mail",
    for_players=True,
)
def _activate(line: NoDiceReader) -> Intent:
    return read_activation(line)


@VERBS.verb(
    "drop WHO [card|item] CARD-OR-ITEM",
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
    clauses = {"helping": line.actor, "maintain": None}
    bids, found = read_bid_and_clauses(line, actors, card, clauses, typed)
    targets, item, helping = found.get("at"), found.get("with"), found.get("helping")
    return Choice(card, bids, targets, item, helping, "maintain" in found)


@VERBS.verb(
    "play WHO CARD STAT N [STAT N] [at WHO] [with ITEM|nothing] [helping ACTOR] [maintain] "
    "[and CARD STAT N ...] | play ACTOR pause STAT",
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


@VERBS.verb("pass WHO | pass all", "Pass for this Round.", "pass all", for_players=True)
def _pass(line: NoDiceReader) -> Intent:
    if line.flag("all"):
        line.require_gm("pass for everyone")
        return Pass(None)
    return Pass(read_subjects(line, spaces=True))


@VERBS.verb(
    "withdraw WHO", "Take back a play or a pass, unseen.", "withdraw Mira", for_players=True
)
def _withdraw(line: NoDiceReader) -> Intent:
    return Withdraw(read_subjects(line, spaces=True))


@VERBS.verb(
    "abort ACTOR", "Take back the Actions waiting in a Sequence.", "abort Mira", for_players=True
)
def _abort(line: NoDiceReader) -> Intent:
    fill_in_subject(line)
    return Abort(line.own_actor())


@VERBS.verb("reveal", "Turn the cards up, and show the provisional outcomes.", "reveal")
def _reveal(line: NoDiceReader) -> Intent:
    return Reveal()


@VERBS.verb(
    "ruling WHO CARD (difficulty N | modifier +N | damage N | void) [for REASON]",
    "Rule on a revealed Action.",
    'ruling Mira strike modifier +2 "from above"',
)
def _ruling(line: NoDiceReader) -> Intent:
    who, card = read_subjects(line), read_card(line)
    kind = cast("RulingKind", line.keyword("difficulty", "modifier", "damage", "void"))
    if kind == "void":
        value = 0
    elif kind == "modifier":
        value = line.signed()
    else:
        value = read_total(line, "the Difficulty" if kind == "difficulty" else "the damage")
    return MakeRuling(who, card, kind, value, read_reason(line)[0])


@VERBS.verb("resolve", "Resolve every revealed Action, and end the Round.", "resolve")
def _resolve(line: NoDiceReader) -> Intent:
    return Resolve()
