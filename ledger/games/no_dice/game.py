"""No-Dice, as the rest of the ledger sees it."""

from importlib import import_module
from typing import Any

import msgspec

from ledger.games import Game
from ledger.games.no_dice.cards import COMMON_CARDS, HOUSE_RULES, Card
from ledger.games.no_dice.notation import KEYWORDS, VERBS
from ledger.games.no_dice.notation.roster import ROSTER
from ledger.games.no_dice.table import NoDiceTable

for _verbs in ("sheets", "hands", "expectations"):
    import_module(f"{__package__}.notation.{_verbs}")


def _setup() -> dict[str, Any]:
    defaults = {rule: values[0] for rule, values in HOUSE_RULES.items()}
    # Through JSON, so that the event equals its stored form.
    setup: dict[str, Any] = msgspec.json.decode(
        msgspec.json.encode({"cards": COMMON_CARDS, "house_rules": defaults})
    )
    return setup


def _first_table(setup: dict[str, Any]) -> NoDiceTable:
    cards = msgspec.convert(setup["cards"], list[Card])
    house_rules = dict(sorted(setup["house_rules"].items()))
    return NoDiceTable(cards={card.name: card for card in cards}, house_rules=house_rules)


GAME = Game(
    system="no-dice",
    rules_version=1,
    table=NoDiceTable,
    setup=_setup,
    first_table=_first_table,
    verbs=VERBS,
    keywords=KEYWORDS,
    roster=ROSTER,
    instead={
        "check": "try ACTOR CARD [at TARGET] [difficulty N]",
        "oppose": "hand WHO..., and then play",
        "attack": "hand WHO..., and then play ACTOR strike STR N at TARGET",
        "*": "note TEXT",
    },
)
