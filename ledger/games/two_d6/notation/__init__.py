"""The 2d6 game's verbs."""

from ledger.games.two_d6.table import TwoD6Actor, TwoD6Table
from ledger.notation import shared_verbs
from ledger.notation.reader import Reader

TwoD6Reader = Reader[TwoD6Actor, TwoD6Table]

CHECK_CLAUSES = ("for", "roll", "secret", "vs", "with")
# A name that is one of these is written in quotes.
KEYWORDS = shared_verbs.KEYWORDS | {*CHECK_CLAUSES, "average", "easy", "hard", "hp"}
