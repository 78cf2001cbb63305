"""No-Dice's intents, each with the rules that decide it."""

from ledger.core.desk import Desk
from ledger.games.no_dice.table import NoDiceTable

NoDiceDesk = Desk[NoDiceTable]
