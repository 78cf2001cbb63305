"""No-Dice's intents, each with the rules that decide it."""

from ledger.core.draft import Draft, Intent
from ledger.core.journal import Journal
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.table import NoDiceTable

NoDiceDraft = Draft[NoDiceTable]
NoDiceIntent = Intent[NoDiceTable]
NoDiceJournal = Journal[NoDiceActor]
