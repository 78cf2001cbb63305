"""The verb `try`."""

from collections.abc import Sequence

from ledger.errors import AmbiguousError
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.notation.phrases import (
    ANY_STAT,
    STAT,
    NoDiceReader,
    read_card,
    read_item_used,
    read_purpose,
    read_stat,
    read_total,
    say_default_item,
)
from ledger.games.no_dice.notation.subjects import fill_in_subject
from ledger.games.no_dice.rules.tries import Try, card_for
from ledger.games.no_dice.stats import SPELLINGS
from ledger.games.no_dice.table import NoDiceTable
from ledger.notation.grammar import Maybe, OneOf
from ledger.notation.lexer import Word
from ledger.notation.reader import Selection
from ledger.notation.slots import (
    CHANGE,
    PURPOSE,
    SECRET,
    WORKING_ITEM,
    KnownName,
    N,
    OneActor,
    Targets,
    Who,
)
from ledger.notation.verb import Verbs
from ledger.notation.words import ANY_OTHER

VERBS = Verbs()


def _is_unseated(table: NoDiceTable, actor: NoDiceActor) -> bool:
    return not table.contest_of(actor)


def _cards_to_try(table: NoDiceTable, actors: Sequence[NoDiceActor]) -> list[str]:
    held = {ability.card for actor in actors for ability in actor.abilities}
    with_bids = (card for card in table.cards.values() if card.relevant)
    return [card.name for card in with_bids if card.name in held or not card.ability]


@VERBS.verb(
    "try",
    [
        Who(among=_is_unseated),
        OneOf(STAT, KnownName("CARD", _cards_to_try), usage="CARD-OR-STAT"),
        Maybe("at", Targets("TARGET")),
        Maybe("vs", Targets("TARGET"), ANY_STAT),
        Maybe("with", OneOf(WORKING_ITEM, "nothing")),
        Maybe("difficulty", N),
        Maybe(CHANGE),
        Maybe("helping", OneActor(among=_is_unseated)),
        PURPOSE,
        SECRET,
    ],
    "Resolve an Action that nobody opposes.",
    "try Mira climb at Wall with rope",
)
def _try(line: NoDiceReader) -> Try:
    fill_in_subject(line)
    who, card = line.who_or_member(), _read_card_or_stat(line)
    modifiers: list[int] = []
    # Whoever is helped uses their own item, so none is written in for all of them.
    is_helping = "helping" in map(line.peek, range(line.left()))

    def modifier() -> int | None:
        if not line.at_number():
            return None
        if (number := line.peek()).isdecimal():
            raise AmbiguousError(
                f"{number} could be the Difficulty or a modifier. "
                f"Write `difficulty {number}` or `+{number}`."
            )
        if modifiers:
            raise line.malformed("A try takes one modifier, so add them up.")
        modifiers.append(line.signed())
        return 0

    found = line.clauses(
        {
            "at": lambda: _read_opposition(line),
            "vs": lambda: _read_opposition(line),
            "with": lambda: read_item_used(line, who.actors, None),
            "difficulty": lambda: read_total(line, "the Difficulty"),
            ANY_OTHER: modifier,
            "helping": line.actor,
            "for": lambda: read_purpose(line, ("at", "vs", "with", "helping"), _is_a_number_clause),
            "secret": None,
        },
        {} if is_helping else {"with": lambda: say_default_item(line, who.actors, card)},
    )
    if "at" in found and "vs" in found:
        raise line.malformed("`at` and `vs` both name the Target, so give one of them.")
    targets, against = found.get("at") or found.get("vs") or (None, None)
    if against and "difficulty" in found:
        raise AmbiguousError(
            f"Both `difficulty` and the Target's {against} give the Difficulty. Leave one out."
        )
    return Try(
        who,
        card,
        targets=targets,
        item=found.get("with"),
        difficulty=found.get("difficulty"),
        modifier=sum(modifiers),
        helping=found.get("helping"),
        purpose=found.get("for"),
        secret="secret" in found,
        against=against,
    )


def _read_opposition(line: NoDiceReader) -> tuple[Selection[NoDiceActor], str | None]:
    """Read the Targets, and the Stat that they oppose with, if one is named."""
    return line.who(), read_stat(line) if line.peek() in SPELLINGS else None


def _read_card_or_stat(line: NoDiceReader) -> Card:
    """Read what is tried. STR is the Stat, though `strike` begins with it."""
    if line.coming() and (typed := line.coming()[0]).text.lower() in SPELLINGS:
        line.read_instead([Word(typed.text), *line.coming()[1:]])
        return card_for(read_stat(line))
    return read_card(line)


def _is_a_number_clause(line: NoDiceReader, ahead: int) -> bool:
    return line.peek(ahead) == "difficulty" or line.at_signed(ahead)
