"""The verb that defines an Action card."""

from msgspec.structs import replace

from ledger.core.draft import Intent
from ledger.errors import RefusedError
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.notation.phrases import ANY_STAT, CARD, GROUP, NoDiceReader, read_stat
from ledger.games.no_dice.rules.definitions import DefineCard
from ledger.games.no_dice.stats import GROUPS, SPELLINGS
from ledger.notation.grammar import Maybe
from ledger.notation.names import checked_name
from ledger.notation.phrases import REVISING_CLAUSES, read_revision
from ledger.notation.slots import REVISING, KnownName, Name
from ledger.notation.verb import Verbs
from ledger.text import key_of

VERBS = Verbs()
_STAT_ROLES = ("relevant", "secondary", "opposing")
_TRAITS = ("ability", "companion", "maintainable", "area")
_CARDS = KnownName("CARD,...", CARD.names, commas=True)


@VERBS.verb(
    "card",
    [
        Name(),
        *(Maybe(role, ANY_STAT) for role in _STAT_ROLES),
        *map(Maybe, _TRAITS),
        Maybe("damage", GROUP),
        Maybe("heals", GROUP),
        Maybe("guards", _CARDS),
        Maybe("hinders", _CARDS),
        Maybe("countered-by", CARD),
        *REVISING,
    ],
    "Add an Action card, or change what you name of it.",
    "card blast relevant WIL opposing AGI ability area damage body",
)
def _card(line: NoDiceReader) -> Intent:
    cards = line.table.cards
    word = line.take("the card's name")
    name = checked_name(word.text)
    if key_of(name) not in map(key_of, cards):
        line.check_new(word, line.table.secret_cards, "card")
    name = line.say_name(next((old for old in cards if key_of(old) == key_of(name)), name))
    if name.lower() in SPELLINGS:
        raise RefusedError(f"{name} is a Stat, so it cannot name a card. Choose another name.")
    known = [*cards, name]

    def several() -> tuple[str, ...]:
        return tuple(dict.fromkeys(line.choose_several(known, "a card")))

    found = line.clauses(
        {
            **dict.fromkeys(_STAT_ROLES, lambda: read_stat(line)),
            **dict.fromkeys(_TRAITS),
            **dict.fromkeys(("damage", "heals"), lambda: line.keyword(*GROUPS)),
            **dict.fromkeys(("guards", "hinders"), several),
            "countered-by": lambda: line.choose(known, "a card"),
            **REVISING_CLAUSES,
        }
    )
    line.finish()
    revision, old = read_revision(line, found), cards.get(name)
    if old is None or revision.afresh:
        if "relevant" not in found:
            raise line.malformed("A new card needs a Relevant Stat.")
        old = Card(name, None, arms=old is not None and old.arms)
    elif not found:
        raise line.malformed(f"The line names nothing to change in {name}.")
    named = (trait for trait in found if trait not in REVISING_CLAUSES)
    card = replace(old, **{trait.replace("-", "_"): found[trait] for trait in named})
    return DefineCard(card, revision)
