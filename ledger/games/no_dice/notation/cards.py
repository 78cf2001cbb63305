"""The verb that defines an Action card."""

from ledger.core.draft import Intent
from ledger.errors import RefusedError
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.notation.phrases import NoDiceReader, read_stat
from ledger.games.no_dice.rules.definitions import DefineCard
from ledger.games.no_dice.stats import GROUPS, SPELLINGS
from ledger.notation.names import checked_name
from ledger.notation.verb import Verbs
from ledger.text import key_of

VERBS = Verbs()


@VERBS.verb(
    "card NAME relevant STAT [secondary STAT] [opposing STAT] [ability] [companion] "
    "[maintainable] [area] [damage GROUP] [heals GROUP] [guards CARD,...] [hinders CARD,...] "
    "[countered-by CARD] [secret]",
    "Add or redefine an Action card.",
    "card blast relevant WIL opposing AGI ability area damage body",
)
def _card(line: NoDiceReader) -> Intent:
    cards = line.table.cards
    name = checked_name(line.take("the card's name").text)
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
            "secret": None,
        }
    )
    line.finish()
    if "relevant" not in found:
        raise line.malformed("A card needs a Relevant Stat.")
    secret = bool(found.pop("secret", None))
    if name in line.table.secret_cards and not secret:
        # A forgotten word must not publish it, as that cannot be taken back.
        secret = True
        line.said.append("secret")
        line.echo()
    traits = {trait.replace("-", "_"): value for trait, value in found.items()}
    return DefineCard(Card(name, arms=name in cards and cards[name].arms, **traits), secret)
