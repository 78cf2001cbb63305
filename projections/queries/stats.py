"""The `stats` command: success rates, bids, damage and dice, for each Actor and session."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NotRequired, TypedDict

from rich.cells import cell_len

from ledger.core.event import Event, actors_named
from ledger.core.events.actors import ActorsRetired
from ledger.core.events.harm import DamageDealt, DamageHealed, DamageMended
from ledger.core.table import AnyTable
from ledger.core.values import Ref
from ledger.games import game_of
from ledger.text import counted, key_of
from projections.disputes.amended import standing_events
from projections.narration.lines import BLANK, Json, Line
from projections.progress import Progress, no_progress
from projections.queries.results import Figure, Results
from projections.view import View
from projections.visibility import LogEntry, LogFilter

Counts = Counter[str]


class NaturalRoll(TypedDict):
    natural: int
    rolled: int
    expected: float


class Dice(TypedDict):
    """How often each natural total was rolled, beside what fair dice would average."""

    rolls: int
    by_ledger: int
    spread: list[NaturalRoll]


class Totals(TypedDict):
    """The figures in total and by Actor. Which figures there are depends on the game."""

    total: dict[str, float | None]
    actors: list[Json]
    dice: NotRequired[Dice]


class SessionTotals(Totals):
    session: int | None


class Stats(SessionTotals):
    campaign: str
    system: str
    viewer: str
    sessions: list[SessionTotals]


@dataclass
class _Tally:
    """Counts in total and by Actor. A joint Action counts once in the total."""

    total: Counts = field(default_factory=Counts)
    actors: defaultdict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))

    def add(self, actors: tuple[Ref, ...], counts: dict[str, int]) -> None:
        self.total.update(counts)
        for actor in actors:
            self.actors[actor.id].update(counts)


def _counts(event: Event, results: Results[AnyTable], rules: int) -> Iterator[Figure]:
    yield from results.figures(event)
    if isinstance(event, DamageDealt) and (harm := event.harm.value) and harm.amount:
        for actor in harm.actors:
            yield (actor,), {"damage_taken": harm.amount}
            if harm.by:
                yield harm.by, {"damage_dealt": harm.amount}
    for actor, points in healing_in(event, rules).items():
        yield (actor,), {"healed": points}


def _ratio(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def _figures(counts: Counts, results: Results[AnyTable]) -> Json:
    data: Json = {name: counts[name] for name in ("attempts", "successes")}
    data["success_rate"] = _ratio(counts["successes"], counts["attempts"])
    if results.HAS_BIDS:
        data |= {"bids": counts["bids"], "points_bid": counts["points_bid"]}
        data["average_bid"] = _ratio(counts["points_bid"], counts["bids"])
    if results.SPREAD:
        data |= {"rolls": counts["rolls"], "average_roll": _ratio(counts["pips"], counts["rolls"])}
    return data | {name: counts[name] for name in ("damage_dealt", "damage_taken", "healed")}


def _dice(counts: Counts, results: Results[AnyTable]) -> Dice:
    spread: list[NaturalRoll] = [
        {
            "natural": natural,
            "rolled": counts[f"natural {natural}"],
            "expected": round(float(chance * counts["rolls"]), 2),
        }
        for natural, chance in results.SPREAD.items()
    ]
    return {"rolls": counts["rolls"], "by_ledger": counts["by_ledger"], "spread": spread}


def _retired(view: View, session: int | None) -> set[str]:
    """Return the ids of the retired. An Actor who is off the table may only be hidden."""
    entries = view.log(LogFilter(types=[ActorsRetired.TOPIC], after=view.extent(session).first))
    events = (event for logged in entries for event in logged.entry.events)
    return {actor.id for actor in actors_named(e for e in events if isinstance(e, ActorsRetired))}


def stats_data(view: View, session: int | None = None, progress: Progress = no_progress) -> Stats:
    results, whole = view.read_side.results, _Tally()
    sessions: defaultdict[int | None, _Tally] = defaultdict(_Tally)
    names: dict[str, str] = {}
    harm = (DamageDealt, DamageHealed, DamageMended)
    kinds = game_of(view.listing.system).events
    topics = [*results.TOPICS, *(kind.TOPIC for kind in kinds if issubclass(kind, harm))]
    for logged in entries_with(view, topics, session, progress):
        for event in standing_events(view, logged):
            for actors, counts in _counts(event, results, logged.entry.rules):
                whole.add(actors, counts)
                sessions[logged.session].add(actors, counts)
                names.update((actor.id, actor.name) for actor in actors)
    present = view.table_view().table.actors
    names.update((actor.id, actor.name) for actor in present.values())
    retired = _retired(view, session) - present.keys()  # some may have returned
    dead = {actor.id for actor in present.values() if actor.dead}

    def summed(tally: _Tally) -> Totals:
        actors = [
            {"name": names[actor], "retired": actor in retired, "dead": actor in dead}
            | _figures(tally.actors[actor], results)
            for actor in sorted(tally.actors, key=lambda actor: key_of(names[actor]))
        ]
        totals = Totals(total=_figures(tally.total, results), actors=actors)
        if results.SPREAD:
            totals["dice"] = _dice(tally.total, results)
        return totals

    in_order = sorted(sessions, key=lambda number: (number is None, number))
    return {
        "campaign": view.listing.title,
        "system": view.listing.system,
        "viewer": view.viewer,
        "session": session,
        **summed(whole),
        "sessions": [{"session": number, **summed(sessions[number])} for number in in_order],
    }


def healing_in(event: Event, rules: int) -> Counter[Ref]:
    """Return the points healed, by Actor: as announced, if the viewer cannot see the sheet."""
    healed = Counter[Ref]()
    if not isinstance(event, DamageHealed | DamageMended):
        return healed
    # Under version 1 of the rules, a `heal` is counted as it was announced.
    if isinstance(event, DamageHealed) and (rules < 2 or event.shifts.value is None):
        if harm := event.harm.value:
            healed.update(dict.fromkeys(harm.actors, harm.amount))
    else:
        for shift in event.shifts.value or ():
            healed[shift.actor] += shift.points
    return +healed


def entries_with(
    view: View, topics: Sequence[str], session: int | None, progress: Progress
) -> Iterator[LogEntry]:
    """Yield the standing entries with one of these types of event, in a session or in all."""
    last = view.extent(session).end
    for logged in view.log(LogFilter(session, types=topics, upto=last, during_session=True)):
        progress(logged.entry.number, last)
        yield logged


# A figure's heading and format. A game shows those that it has.
_COLUMNS = {
    "attempts": ("Tries", "d"),
    "successes": ("Won", "d"),
    "success_rate": ("Rate", ".0%"),
    "bids": ("Bids", "d"),
    "average_bid": ("Avg bid", ".1f"),
    "rolls": ("Rolls", "d"),
    "average_roll": ("Avg roll", ".1f"),
    "damage_dealt": ("Dealt", "d"),
    "damage_taken": ("Taken", "d"),
    "healed": ("Healed", "d"),
}
_NAME_WIDTH = 20
_BAR_WIDTH = 40


def _cells(heading: str, rows: list[tuple[str, Json]]) -> list[list[str]]:
    shown = {name: column for name, column in _COLUMNS.items() if name in rows[0][1]}
    table = [[heading, *(title for title, _ in shown.values())]]
    for label, row in rows:
        cells = ("-" if row[n] is None else format(row[n], form) for n, (_, form) in shown.items())
        table.append([label, *cells])
    return table


def stats_tables(data: Stats) -> list[list[list[str]]]:
    """Return the tables by Actor and by session, with headings first and labels in front."""
    if not data["actors"]:
        return []
    actors = [
        (
            actor["name"] + "".join(f" ({fate})" for fate in ("dead", "retired") if actor[fate]),
            actor,
        )
        for actor in data["actors"]
    ]
    sessions = [(str(each["session"] or "between"), each["total"]) for each in data["sessions"]]
    if len(sessions) > 1:
        sessions.append(("all", data["total"]))
    return [_cells("Actor", actors), _cells("Session", sessions)]


def stats_footnote(data: Stats) -> str | None:
    """Say why the Actors' figures come to more than the sessions', if they do."""
    if sum(actor["attempts"] for actor in data["actors"]) == data["total"]["attempts"]:
        return None
    return "A joint Action counts for each Actor in it, and once for its session."


def _table(rows: list[list[str]]) -> list[Line]:
    labels, cells = [row[0] for row in rows], [row[1:] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    room = max(cell_len(label) for label in labels if cell_len(label) <= _NAME_WIDTH)
    lines = []
    for label, row in zip(labels, cells, strict=True):
        if cell_len(label) > room:  # cut short, two names could look alike
            lines.append(Line(label))
            label = ""
        figures = "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))
        text = f"{label}{' ' * (room - cell_len(label))}  {figures}"
        lines.append(Line(text, "plain" if lines else "heading"))
    return lines


def _dice_lines(dice: Dice) -> list[Line]:
    most = max(max(each["rolled"], each["expected"]) for each in dice["spread"])
    scale = min(4, _BAR_WIDTH / most)
    lines = [Line("Roll  Rolled  Expected", "heading")]
    for each in dice["spread"]:
        bar, mark = "\u2588" * round(each["rolled"] * scale), round(each["expected"] * scale)
        bar = f"{bar[:mark].ljust(mark)}|{bar[mark:]}"
        lines.append(
            Line(f"{each['natural']:>4}  {each['rolled']:>6}  {each['expected']:>8.1f}  {bar}")
        )
    rolls = f"{counted(dice['rolls'], 'roll')}, {dice['by_ledger']:,} by the ledger"
    return [*lines, Line(f"{rolls}. The | marks what fair dice would average.", "quiet")]


def stats_lines(data: Stats) -> list[Line]:
    extent = "" if data["session"] is None else f", session {data['session']}"
    lines = [Line(f"{data['campaign']}{extent}, seen by {data['viewer']}", "heading"), BLANK]
    if not data["actors"]:
        return [*lines, Line("Nothing has been resolved, rolled or damaged yet.", "quiet")]
    actors, sessions = stats_tables(data)
    lines += [*_table(actors), BLANK, *_table(sessions)]
    if footnote := stats_footnote(data):
        lines.append(Line(footnote, "quiet"))
    if "dice" in data and data["dice"]["rolls"]:
        lines += [BLANK, *_dice_lines(data["dice"])]
    return lines
