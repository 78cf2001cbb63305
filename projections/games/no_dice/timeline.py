"""Drawing an Action Sequence's Timeline, as far as one viewer may see it."""

from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.table import NoDiceTable
from ledger.text import counted, series_of
from projections.narration.lines import Line

_PHASES = 14
_NAME = 12


def timeline_lines(table: NoDiceTable, now: int) -> list[Line]:
    actors = [a for a in table.participants() if table.is_seated(a) or a.has_played]
    phases = range(now, now + _PHASES)
    width = max(3, len(str(phases[-1])) + 1)
    phases = phases[: _PHASES * 3 // width]
    lines = [Line("".join(f"{p:>{width}}" for p in phases), "quiet", f"{'Phase':<{_NAME}}")]
    for actor in actors:
        due = {laid.play.phase for laid in actor.laid}
        track = "".join(_cell(phase, now, due, width) for phase in phases)
        name = _shortened(actor.name)
        if any(phase > phases[-1] for phase in due):
            track += ">"
        lines.append(Line(f"{track.rstrip()}  {_waiting(actor)}".rstrip(), lead=f"{name:<{_NAME}}"))
    return lines


def _cell(phase: int, now: int, due: set[int], width: int) -> str:
    """Draw one Phase of an Actor's track: `o` for an Action, `|` for now, and `-` between."""
    if phase in due:
        return "o".rjust(width, "-" if phase > now else " ")
    if phase == now:
        return "|".rjust(width)
    return ("-" if phase < max(due, default=-1) else " ") * width


def _shortened(name: str) -> str:
    """Shorten a name, keeping the number that may be all that tells it from the others."""
    if len(name) < _NAME:
        return name
    series = series_of(name)
    ending = f".{name.removeprefix(series)}"[: _NAME - 2]
    return series[: _NAME - 1 - len(ending)] + ending


def _waiting(actor: NoDiceActor) -> str:
    if actor.masked_plays:
        return f"? {counted(actor.masked_plays, 'play')} face down"
    return ", ".join(laid.play.card for laid in actor.laid)
