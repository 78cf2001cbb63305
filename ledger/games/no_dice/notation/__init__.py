"""No-Dice's verbs."""

from ledger.games.no_dice.stats import GROUPS, SPELLINGS
from ledger.notation import shared_verbs

# A name that is one of these is written in quotes.
KEYWORDS = shared_verbs.KEYWORDS | {
    *SPELLINGS,
    *GROUPS,
    *("and", "at", "difficulty", "helping", "hidden", "maintain", "veiled", "with"),
    *("active", "card", "environment", "hand", "inactive", "item", "out", "round", "sequence"),
}
