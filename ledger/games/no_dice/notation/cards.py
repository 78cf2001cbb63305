"""The verb that defines an Action card."""

from msgspec.structs import replace

from ledger.core.draft import Intent
from ledger.errors import RefusedError
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.notation.phrases import NoDiceReader, read_stat
from ledger.games.no_dice.rules.definitions import DefineCard
from ledger.games.no_dice.stats import GROUPS, SPELLINGS
from ledger.notation.names import checked_name
from ledger.notation.revisions import REVISING, REVISING_CLAUSES, read_revision
from ledger.notation.verb import Verbs
from ledger.text import key_of

VERBS = Verbs()


@VERBS.verb(
    "card NAME [relevant STAT] [secondary STAT] [opposing STAT] [ability] [companion] "
    "[maintainable] [area] [damage GROUP] [heals GROUP] [guards CARD,...] [hinders CARD,...] "
    f"[countered-by CARD] {REVISING}",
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
            **dict.fromkeys(("relevant", "secondary", "opposing"), lambda: read_stat(line)),
            **dict.fromkeys(("ability", "companion", "maintainable", "area")),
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
