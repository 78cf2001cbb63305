"""Stats, bids and cards, as lines spell them."""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any

from ledger.core.rules.items import find_item
from ledger.core.values import Points
from ledger.errors import AmbiguousError
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.rules.bids import NO_ITEM, item_by_default
from ledger.games.no_dice.stats import GROUPS, SPELLINGS, STATS
from ledger.games.no_dice.table import NoDiceTable
from ledger.notation.grammar import EitherOrder, Maybe, OneOf, Part
from ledger.notation.lexer import Word
from ledger.notation.reader import Reader
from ledger.notation.slots import HeldItem, KnownName, N, Targets
from ledger.notation.texts import check_secrecy, joined
from ledger.notation.words import ANY_OTHER, to_number

NoDiceReader = Reader[NoDiceActor, NoDiceTable]
A_STAT = f"a Stat ({' '.join(STATS)})"
STAT_ROLES = ("relevant", "secondary", "opposing")  # in a `card` line, each takes a Stat
TRAITS = ("ability", "companion", "maintainable", "area")  # and these take nothing
_JOINED = re.compile(r"(?P<stat>[a-z]+)(?P<n>[0-9]+)|(?P<n2>[0-9]+)(?P<stat2>[a-z]+)")


class Stat(KnownName):
    """A Stat, in any of its spellings. Those of the line's Actors are offered."""

    usage: str = "STAT"
    names: Callable[[NoDiceTable, Sequence[NoDiceActor]], Iterable[str]] = lambda table, actors: [
        stat for stat in STATS if any(stat in actor.stats for actor in actors)
    ]
    is_term: bool = True
    field: str = "stat"
    label: str = "Stat"


STAT, ANY_STAT = Stat(), Stat(names=lambda table, actors: STATS)
GROUP = OneOf(*GROUPS, usage="GROUP")
CARD = KnownName("CARD", lambda table, actors: table.cards)
# Completion asks the rules which cards and items can fill these two.
USED_CARD, USED_ITEM = KnownName("CARD"), HeldItem()
_BID = OneOf(EitherOrder(STAT, N), N, usage="STAT N")


def card_and_bid(targets: Targets) -> tuple[Part, ...]:
    """Return the arguments that `play` and `activate` share."""
    item = Maybe("with", OneOf(USED_ITEM, "nothing"))
    return USED_CARD, _BID, Maybe(_BID), Maybe("at", targets), item


def joined_points(text: str) -> tuple[str, str] | None:
    """Return the Stat and the digits of `agi3` or `3agi`, or None for any other text."""
    found = _JOINED.fullmatch(text.lower())
    stat = SPELLINGS.get(found["stat"] or found["stat2"]) if found else None
    return (stat, found["n"] or found["n2"]) if found and stat else None


def _is_part_of_a_bid(piece: str) -> bool:
    return piece in SPELLINGS or piece.isdecimal() or bool(joined_points(piece))


def drop_commas_between_stats(line: NoDiceReader) -> None:
    """Drop commas between the Stats that come next, as in `STR 2, AGI 4`."""
    coming, apart = line.coming(), list[Word]()
    if not any("," in word.text for word in coming):
        return
    for taken, word in enumerate([*coming, Word("", quoted=True)]):
        pieces = [piece for piece in word.text.split(",") if piece]
        is_one_number = re.search(r"(^|,)\d+,\d+(,|$)", word.text)  # 1,000 is not 1 and 0
        if word.quoted or is_one_number or not all(_is_part_of_a_bid(p.lower()) for p in pieces):
            line.read_instead([*apart, *coming[taken:]])
            return
        apart += map(Word, pieces)


def read_stat(line: NoDiceReader) -> str:
    if (stat := SPELLINGS.get(line.peek())) is None:
        raise line.unexpected(A_STAT)
    line.take(A_STAT)
    line.said.append(stat)
    return stat


def read_points(line: NoDiceReader) -> Points | None:
    """Read `AGI 3`, `agi3` or `3 AGI`, if one comes next."""
    if line.peek() in SPELLINGS:
        stat = read_stat(line)
        return Points(stat, line.number(f"the number of {stat} points"))
    if line.at_number() and line.peek(1) in SPELLINGS:
        points, stat = line.number(), read_stat(line)
        del line.said[-2:]
    elif joined := joined_points(line.peek()):
        line.take(A_STAT)
        stat, points = joined[0], to_number(joined[1])
    else:
        return None
    line.said += [stat, str(points)]
    return Points(stat, points)


def required_points(line: NoDiceReader) -> Points:
    if (points := read_points(line)) is None:
        raise line.unexpected("a Stat and a number, such as AGI 3,")
    return points


class PointsReader:
    """Collects the Stats that stand among a line's clauses."""

    def __init__(self, line: NoDiceReader, card: Card | None = None) -> None:
        self.line = line
        self.card = card
        self.has_bare_number = False
        self._left_after_last = -1
        self.found: list[Points] = []

    def __call__(self) -> int | None:
        drop_commas_between_stats(self.line)
        if (points := self._bare_number() or read_points(self.line)) is None:
            return None
        self._left_after_last = self.line.left()
        self.line.check_once(points.stat, self)
        self.found.append(points)
        return self._rank(points)

    def _bare_number(self) -> Points | None:
        """Read a number with no Stat. The first bids the Relevant, the next the Secondary."""
        line, card = self.line, self.card
        if card is None or not line.at_number() or not line.peek().isdecimal():
            return None
        stat = (card.relevant, card.secondary, None)[min(len(self.found), 2)]
        # In `3 AGI` and `3 AGI 1 STR` the Stat is this number's; in `3 AGI 1` it is the next's.
        named, is_the_nexts = line.peek(1), line.at_number(2) and line.peek(3) not in SPELLINGS
        if named in SPELLINGS and (SPELLINGS[named] == stat or not is_the_nexts):
            return None
        if self.found and line.left() != self._left_after_last:
            raise line.malformed(
                f"{line.peek()} stands apart from the bid, so it could be a second Stat or part "
                "of a name. Put it beside the bid, or join it to the name."
            )
        if stat is None:
            stats = " and ".join(filter(None, (card.relevant, card.secondary)))
            raise line.malformed(f"{card.name} takes only {stats}, so a number is left over.")
        self.has_bare_number = True
        line.said.append(stat)
        line.echo()
        return Points(stat, line.number())

    def _rank(self, points: Points) -> int:
        is_relevant = self.card is not None and points.stat == self.card.relevant
        return -1 if is_relevant else STATS.index(points.stat)

    def points(self) -> tuple[Points, ...]:
        return tuple(sorted(self.found, key=self._rank))


def cards_known(line: NoDiceReader) -> list[str]:
    """Return the cards that the author knows of, so that no refusal names a secret one."""
    hidden = line.table.cards_hidden_from(line.author)
    return [name for name in line.table.cards if name not in hidden]


def read_total(line: NoDiceReader, what: str) -> int:
    """Read a number that replaces another. With a sign, it would look like an addition."""
    has_sign, total = line.peek().startswith("+"), line.number(what)
    if has_sign:
        raise AmbiguousError(
            f"+{total} could make {what} {total}, or raise it by {total}. Give the whole number, "
            "with no sign."
        )
    return total


def read_card(line: NoDiceReader) -> Card:
    return line.table.cards[line.choose(cards_known(line), "a card")]


def read_item_used(line: NoDiceReader, actors: Sequence[NoDiceActor], rule: str | None) -> str:
    """Read what follows `with`. An item that is called `nothing` keeps its name."""
    if any(find_item(actor, "nothing") for actor in actors) or not line.flag("nothing"):
        return line.item(actors, rule)
    return NO_ITEM


def say_default_item(line: NoDiceReader, actors: Sequence[NoDiceActor], card: Card) -> str | None:
    """Write in the Active item that counts, where all of the Actors use the same one (P5)."""
    items = {item_by_default(actor, card, line.rules) for actor in actors}
    if any(items):
        line.echo()
    if len(items) > 1 or (item := items.pop()) is None:
        return None
    line.said.append("with")
    return line.say_name(item)


def read_purpose(
    line: NoDiceReader,
    clauses: Container[str],
    ends_it: Callable[[NoDiceReader, int], bool] = lambda line, ahead: False,
) -> str:
    """Read the purpose. Without quotes it runs to the next clause, or to the end.

    The `clauses` are words that a sentence could hold too. Whatever `ends_it` is not in doubt.
    """
    words = line.coming()
    end = line.count_until(lambda at: line.peek(at) in clauses or ends_it(line, at))
    if end == len(words) or words[0].quoted:
        return line.last_text("a purpose", "secret")
    if end > 1:
        if line.peek(end) in clauses:
            raise AmbiguousError(
                f"`{line.peek(end)}` could be part of the purpose, or begin a clause. "
                "Put the purpose in quotes."
            )
        check_secrecy(words[:end], end, ("secret",))
        line.read_instead([Word(joined(words[:end]), quoted=True), *words[end:]])
    line.echo()
    return line.text("a purpose")


def read_bid_and_clauses(
    line: NoDiceReader,
    actors: Sequence[NoDiceActor],
    card: Card,
    clauses: Mapping[str, Callable[[], Any] | None],
    card_as_typed: str,
) -> tuple[tuple[Points, ...], dict[str, Any]]:
    bids = PointsReader(line, card if card.relevant else None)
    found = line.clauses(
        {
            ANY_OTHER: bids,
            "at": line.who,
            "with": lambda: read_item_used(line, actors, "H5"),
            **clauses,
        },
        {"with": lambda: say_default_item(line, actors, card)},
    )
    if not bids.found and card.relevant:
        raise line.unexpected(f"a bid, such as {card.relevant} 2,")
    if bids.has_bare_number and (stat := SPELLINGS.get(card_as_typed)):
        raise AmbiguousError(
            f"{stat} could be the start of the card {card.name}, or a Stat with its card left "
            "out. Write the card's name in full, and then the bid."
        )
    return bids.points(), found
