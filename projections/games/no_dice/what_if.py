"""Deciding a Round again with some of its plays, rulings or rules replaced."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.events.harm import DamageDealt, DamageHealed
from ledger.errors import RefusedError
from ledger.games.no_dice.actor import LaidPlay
from ledger.games.no_dice.events.outcomes import ActionCancelled, ActionResolved, WatchResolved
from ledger.games.no_dice.game import GAME
from ledger.games.no_dice.rules.plays import Pass, PlayCards
from ledger.games.no_dice.rules.resolution import resolve_phases
from ledger.games.no_dice.rules.reveal import MakeRuling, aimed_as_helped
from ledger.games.no_dice.table import NoDiceTable
from ledger.intents import read_line
from ledger.notation.lexer import Word
from ledger.text import join_words
from projections.disputes.amendments import PastEntry
from projections.disputes.comparison import Comparison, side_by_side
from projections.disputes.dry_run import dry_run
from projections.games.no_dice import words
from projections.games.no_dice.alike import gather
from projections.games.no_dice.inferred_sheets import guessed_sheet, with_secret_conditions
from projections.games.no_dice.provisional import RESULTS, describe_unruled
from projections.games.no_dice.sentences import CANCELLED
from projections.games.no_dice.sums import sum_of
from projections.narration.lines import Line, names

# Their lines outlast a Round.
LASTING_VERBS = ("rule", "card", "set", "item", "ability", "condition", "lift")
_VERBS = ("play", "pass", "ruling", "activate", "drop", *LASTING_VERBS)
_COMPARED = (*RESULTS, WatchResolved)
_UNRULED = "needs a Difficulty"


def _without_plays(table: NoDiceTable, ids: set[str]) -> NoDiceTable:
    for actor in [table.actors[each] for each in ids]:
        waiting = tuple(laid for laid in actor.laid if not laid.revealed)
        table = table.with_actors(replace(actor, laid=waiting))
    return table.with_hand(passed=tuple(p for p in table.open_hand.passed if p not in ids))


def _without_rulings(table: NoDiceTable, new: MakeRuling) -> NoDiceTable:
    """Return the table without the real rulings that a new one replaces, or their voids."""
    ids, kept = {actor.id for actor in new.who.actors}, []
    for old in table.open_hand.rulings:
        if old.card == new.card.name and old.kind in (new.kind, "void"):
            old = replace(old, actors=tuple(actor for actor in old.actors if actor.id not in ids))
        kept.append(old)
    return table.with_hand(rulings=tuple(kept))


def _face_up(table: NoDiceTable, entry: int) -> NoDiceTable:
    """Turn an imagined play face up. In a Sequence, it is due at the present Phase."""
    now = table.open_hand.timeline
    for actor in table.participants():
        laid = tuple(
            LaidPlay(replace(x.play, phase=now or x.play.phase), x.points, revealed=True)
            if x.play.entry == entry
            else x
            for x in actor.laid
        )
        table = table.with_actors(replace(actor, laid=laid))
    return table.with_hand(revealed=True)


def _with_helpers_aimed(table: NoDiceTable) -> NoDiceTable:
    """Give an imagined helper its Target, as the reveal would have done."""
    face_up = [laid.play for actor in table.participants() for laid in actor.laid if laid.revealed]
    for actor in table.participants():
        laid = (
            replace(each, play=aimed_as_helped(table, each.play, face_up))
            if each.revealed
            else each
            for each in actor.laid
        )
        table = table.with_actors(replace(actor, laid=tuple(laid)))
    return table


def _after_line(
    table: NoDiceTable, line: list[Word], entry: int, rules: int
) -> tuple[NoDiceTable, str]:
    if line[0].text.lower() not in _VERBS:
        raise RefusedError(f"A what-if takes lines that begin with {join_words(_VERBS, 'or')}.")
    intent, reader = read_line(GAME, table, line, rules=rules)
    if isinstance(intent, MakeRuling):
        draft = dry_run(_without_rulings(table, intent), entry, rules)
        intent.decide(draft)
        return draft.table, " ".join(reader.said)
    if isinstance(intent, Pass):
        passing = intent.who.actors if intent.who else table.participants()
        return _without_plays(table, {actor.id for actor in passing}), " ".join(reader.said)
    if isinstance(intent, PlayCards):
        table = _without_plays(table, {actor.id for actor in intent.who.actors})
    # Back to before the reveal, with every seat free to act out of turn.
    table = table.with_hand(revealed=False, acted=(), withdrawn=table.open_hand.seats)
    draft = dry_run(table, entry, rules)
    read_line(GAME, table, line, rules=rules)[0].decide(draft)
    return _face_up(draft.table, entry), " ".join(reader.said)


def table_after_lines(
    table: NoDiceTable, resolution: Entry, lines: list[list[Word]]
) -> tuple[NoDiceTable, list[str]]:
    """Return the table after the imagined lines, by the Round's rules, and each line as read."""
    supposed = []
    for number, line in enumerate(lines, resolution.number):
        table, said = _after_line(table, line, number, resolution.rules)
        supposed.append(said)
    return _with_helpers_aimed(replace(table, rules=resolution.rules)), supposed


def _results(events: Iterable[Event]) -> dict[str, str]:
    results: dict[str, str] = {}
    totals: dict[str, Counter[str]] = {}  # for each label, the points of each kind
    fallen: set[str] = set()
    for event in events:
        if isinstance(event, ActionResolved | WatchResolved):
            outcome = event.outcome
            verdict = "succeeds" if outcome.success else "fails"
            label = words.describe_action(outcome)
            if isinstance(event, WatchResolved):
                label += ", with concealed watchers"
            results[label] = f"Phase {outcome.phase}: {outcome.score}, {verdict}"
        elif isinstance(event, ActionCancelled):
            results[f"{names(event.actors)}: {event.card}"] = f"cancelled: {CANCELLED[event.cause]}"
        elif isinstance(event, DamageDealt | DamageHealed) and (harm := event.harm.value):
            hurt = isinstance(event, DamageDealt)
            for actor in harm.actors:
                label = f"{'Damage to' if hurt else 'Healing of'} {actor.name}"
                totals.setdefault(label, Counter())[harm.to] += harm.amount
                if hurt and actor in harm.toggled:
                    fallen.add(label)
                points = join_words(f"{n} {kind}" for kind, n in sorted(totals[label].items()))
                results[label] = f"{points}, and out" if label in fallen else points
    return results


def _side_by_side(
    played: Sequence[Event], supposed: Sequence[Event], unruled: list[str]
) -> list[Line]:
    """Return the comparison's rows. Unchanged Actions come first, with alike ones joined."""
    same = [event for event in played if event in supposed and isinstance(event, ActionResolved)]
    real, imagined = (
        _results([*gather(same), *(event for event in events if event not in same)])
        for events in (played, supposed)
    )
    return side_by_side(real, imagined | dict.fromkeys(unruled, _UNRULED))


def what_if(
    decided: Sequence[PastEntry[NoDiceTable]], lines: list[list[Word]], viewer: str
) -> Comparison:
    table, resolution = decided[0].table, decided[0].entry  # one entry resolves a whole Round
    playing = table.participants()
    table = table.with_actors(*(with_secret_conditions(a, table, resolution) for a in playing))
    guessed = [guessed_sheet(actor, resolution) for actor in table.actors.values() if actor.masked]
    table, supposed = table_after_lines(table.with_actors(*guessed), resolution, lines)
    draft = dry_run(table, rules=resolution.rules)
    unruled = [describe_unruled(table, action) for action in resolve_phases(draft)]
    played = [event for event in resolution.events if isinstance(event, _COMPARED)]
    seen = replace(resolution, events=tuple(draft.events)).seen_by(viewer)
    imagined = [event for event in seen.events if isinstance(event, _COMPARED)]
    changed = [e for e in imagined if isinstance(e, ActionResolved) and e not in played]
    notes = ["Cards that stayed face down are left out."]
    if guessed:
        notes.append("Of the GM's sheets, only what the real Round showed is used.")
    return Comparison(
        address=table.address,
        lines=supposed,
        real=played,
        imagined=imagined,
        was=_results(played),
        would=_results(imagined) | dict.fromkeys(unruled, _UNRULED),
        rows=_side_by_side(played, imagined, unruled),
        needs_ruling=unruled,
        sums=[sum_of(event.outcome) for event in changed],
        notes=notes,
    )
