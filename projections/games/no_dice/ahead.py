"""What an Actor may play once its turn comes, so that a player can get the bid ready."""

from msgspec.structs import replace

from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.table import NoDiceTable
from projections.games.no_dice.choices import choices_of
from projections.lines import Json


def cards_ahead(actor: NoDiceActor, table: NoDiceTable) -> list[Json]:
    in_any_order = replace(table, house_rules=table.house_rules | {"turn-order": "free"})
    cards: list[Json] = choices_of(actor, in_any_order)["cards"]
    return cards
