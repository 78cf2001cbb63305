"""The words of the status bar."""

from ledger.text import counted
from projections.games import read_side_of
from projections.text.lines import Json
from projections.view import Moment

_MOST_NAMED = 6


def _awaited(hand: Json) -> str:
    """Those whose turn it is come first."""
    names = list(dict.fromkeys([*hand["on_turn"], *hand["waiting_for"]]))
    more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
    return f"waiting for {', '.join(names[:_MOST_NAMED])}{more}"


def bar_text(moment: Moment | None, trouble: str | None) -> str:
    """What matters most comes first, as a narrow terminal cuts the end off."""
    parts = [trouble] if trouble else []
    if moment is None:
        return " | ".join(parts)
    table, presenter = moment.table, read_side_of(moment.system).presenter
    if hand := presenter.table_data(table)["hand"]:
        in_rounds = hand["timeline"] is None
        place = f"Round {hand['round']}" if in_rounds else f"Sequence, Phase {hand['timeline']}"
        parts.append(f"{place} ({hand['address']})")
        if in_rounds and hand["waiting_for"] and not hand["revealed"]:
            parts.append(_awaited(hand))
        else:
            parts.append(f"next: {presenter.next_step(table)}".rstrip("."))
    else:
        parts.append(f"Session {table.session}" if table.in_session else "No session open")
    if moment.open_disputes:
        parts.append(f"{counted(len(moment.open_disputes), 'dispute')} open")
    return " | ".join([*parts, f"entry {moment.entry}", moment.title])
