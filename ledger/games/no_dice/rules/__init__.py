"""No-Dice's intents, each with the rules that decide it."""

from ledger.core.draft import Draft
from ledger.games.no_dice.table import NoDiceTable

NoDiceDraft = Draft[NoDiceTable]
