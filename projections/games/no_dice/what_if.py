"""Deciding a Round or a try again, with some of its plays, rulings or rules replaced."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ledger.core.actor import Stat, refs
from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.events.harm import DamageDealt, DamageHealed
from ledger.core.secrets import GM_ONLY, may_see
from ledger.core.values import Shift
from ledger.errors import RefusedError, Suggestion
from ledger.games.no_dice.actor import LaidPlay, NoDiceActor
from ledger.games.no_dice.events.hands import HandEnded
from ledger.games.no_dice.events.outcomes import (
    ActionCancelled,
    ActionResolved,
    ActionTried,
    PauseTaken,
    WatchResolved,
)
from ledger.games.no_dice.events.plays import TurnPassed
from ledger.games.no_dice.events.points import BidsSpent
from ledger.games.no_dice.game import GAME
from ledger.games.no_dice.rules.bids import item_by_default
from ledger.games.no_dice.rules.hands import refreshed_at_end
from ledger.games.no_dice.rules.plays import Pass, PlayCards
from ledger.games.no_dice.rules.resolution import Resolve, resolve_phases
from ledger.games.no_dice.rules.reveal import MakeRuling, aimed_as_helped
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import Play
from ledger.intents import read_line
from ledger.notation.lexer import Word, split
from ledger.text import join_words
from projections.disputes.comparison import Comparison, side_by_side
from projections.disputes.dry_run import dry_run
from projections.disputes.versions import (
    SHEET_VERBS,
    Lines,
    PastEntry,
    Recovery,
    Version,
    after_lines,
    is_none,
    seen_as,
    verb_of,
)
from projections.games.no_dice import words
from projections.games.no_dice.alike import gather
from projections.games.no_dice.inferred_sheets import guessed_sheet, with_secret_conditions
from projections.games.no_dice.provisional import RESULTS, describe_unruled
from projections.games.no_dice.sentences import CANCELLED
from projections.games.no_dice.status import face_up_plays
from projections.games.no_dice.sums import outcome_of, sums_of
from projections.narration.lines import Line, names

_VERBS = ("play", "pass", "ruling", "activate", "drop", *SHEET_VERBS)
_COMPARED = (*RESULTS, WatchResolved, ActionTried)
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


def _turned_up(table: NoDiceTable, entry: int, real: list[Play]) -> NoDiceTable:
    """Turn an imagined play face up. In a Sequence, it is due at the present Phase.

    Unless it has a purpose of its own, it is after what the `real` play of that card was.
    """
    purposes = {(play.actor.id, play.card): play.purpose for play in real}

    def completed(play: Play) -> Play:
        purpose = play.purpose or purposes.get((play.actor.id, play.card))
        return replace(play, phase=table.open_hand.timeline or play.phase, purpose=purpose)

    for actor in table.participants():
        laid = tuple(
            replace(x, play=completed(x.play), revealed=True) if x.play.entry == entry else x
            for x in actor.laid
        )
        table = table.with_actors(replace(actor, laid=laid))
    return table.with_hand(revealed=True)


def _with_helpers_aimed(table: NoDiceTable) -> NoDiceTable:
    """Give an imagined helper its Target, as the reveal would have done."""
    face_up = face_up_plays(table)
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
) -> tuple[NoDiceTable, str, Sequence[Event]]:
    """Return the table after a supposed line, the line as it was read, and its events."""
    if verb_of(line) not in _VERBS:
        raise RefusedError(f"A what-if takes lines that begin with {join_words(_VERBS, 'or')}.")
    intent, reader = read_line(GAME, table, line, rules=rules)
    if isinstance(intent, MakeRuling):
        draft = dry_run(_without_rulings(table, intent), entry, rules)
        intent.decide(draft)
        return draft.table, " ".join(reader.said), draft.events
    if isinstance(intent, Pass):
        passing = intent.who.actors if intent.who else table.participants()
        table = _without_plays(table, {actor.id for actor in passing})
        return table, " ".join(reader.said), [TurnPassed(refs(passing))]
    real = face_up_plays(table)
    if isinstance(intent, PlayCards):
        table = _without_plays(table, {actor.id for actor in intent.who.actors})
    # Back to before the reveal, with every seat free to act out of turn.
    table = table.with_hand(revealed=False, acted=(), withdrawn=table.open_hand.seats)
    draft = dry_run(table, entry, rules)
    read_line(GAME, table, line, rules=rules)[0].decide(draft)
    return _turned_up(draft.table, entry, real), " ".join(reader.said), draft.events


def _without_replaced(lines: Lines) -> Lines:
    """Return the lines, less each play or pass for which a later one is supposed."""
    who = [line[1:2] if verb_of(line) in ("play", "pass") else None for line in lines]
    return [line for at, line in enumerate(lines) if not who[at] or who[at] not in who[at + 1 :]]


def _with_weapons_used(table: NoDiceTable, played: NoDiceTable, rules: int) -> NoDiceTable:
    """Have a play with no item use one that is only supposed to be Active, or to add to it (P5)."""

    def armed(actor: NoDiceActor, laid: LaidPlay) -> LaidPlay:
        card = table.cards[laid.play.card]
        item = item_by_default(actor, card, rules)
        if laid.play.item or item == item_by_default(played.actors[actor.id], card, rules):
            return laid
        return replace(laid, play=replace(laid.play, item=item))

    return table.with_actors(
        *(replace(a, laid=tuple(armed(a, each) for each in a.laid)) for a in table.participants())
    )


def _round_again(table: NoDiceTable, past: PastEntry[NoDiceTable], lines: Lines) -> Version:
    """Resolve the Round after the lines, by its own rules, as far as it needs no ruling."""
    entry, played, supposed, premises = past.entry, table, [], list[Event]()
    if is_none(lines):
        raise RefusedError(
            "A whole Round cannot be taken away.", Suggestion("Suppose {} instead.", "pass WHO")
        )
    for number, line in enumerate(_without_replaced(past.lines_with(lines)), entry.number):
        table, said, events = _after_line(table, line, number, entry.rules)
        premises += events
        supposed.append(said)
    table = _with_weapons_used(table, played, entry.rules)
    table = _with_helpers_aimed(replace(table, rules=entry.rules))
    if not resolve_phases(draft := dry_run(table, rules=entry.rules)):
        Resolve().decide(draft := dry_run(table, rules=entry.rules))
    events = tuple(draft.events)
    return Version(entry, tuple(supposed), table, events, draft.table, premises=tuple(premises))


def _try_again(table: NoDiceTable, past: PastEntry[NoDiceTable], lines: Lines) -> Version:
    """Decide the try after the lines. A `try` among them takes the place of the real one."""
    entry = past.entry
    if is_none(lines) or (past.supposed == () and not lines):
        return Version(entry, (), table, ())
    lines = past.lines_with(lines)
    changes = [line for line in lines if verb_of(line) != "try"]
    if any(verb_of(line) not in ("activate", "drop", *SHEET_VERBS) for line in changes):
        raise RefusedError("For a try, suppose another `try` line, or a change to a sheet.")
    tries = [split(entry.line.value or ""), *(line for line in lines if verb_of(line) == "try")]
    if not tries[-1]:
        raise RefusedError("Its line is sealed from you. Suppose a whole `try` line.")
    purposes = (outcome.purpose for event in entry.events if (outcome := outcome_of(event)))
    if (purpose := next(purposes, None)) and Word("for") not in tries[-1]:
        tries[-1] = [*tries[-1], Word("for"), Word(purpose, quoted=True)]
    changed, supposed = after_lines(GAME, table, changes, entry.rules)
    draft, said = after_lines(GAME, changed.table, tries[-1:], entry.rules)
    supposed += said if tries[1:] else []
    events, premises = tuple(draft.events), tuple(changed.events)
    return Version(entry, tuple(supposed), table, events, premises=premises)


def _results(events: Iterable[Event]) -> dict[str, str]:
    results: dict[str, str] = {}
    totals: dict[str, Counter[str]] = {}  # for each label, the points of each kind
    fallen: set[str] = set()
    for event in events:
        if outcome := outcome_of(event):
            verdict = "succeeds" if outcome.success else "fails"
            label = words.describe_action(outcome)
            if isinstance(event, WatchResolved):
                label += ", with concealed watchers"
            phase = "" if outcome.phase is None else f"Phase {outcome.phase}: "
            results[label] = f"{phase}{outcome.score}, {verdict}"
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


def _noticing_that_differs(real: Sequence[Event], imagined: Sequence[Event]) -> Iterator[str]:
    def noticed(events: Sequence[Event]) -> Counter[str]:
        # The true result follows the open one, and so replaces it (H17).
        outcomes = (event.outcome for event in events if isinstance(event, ActionResolved))
        return Counter({f"{names(each.actors)}'s {each.card}": each.noticed for each in outcomes})

    was, would = noticed(real), noticed(imagined)
    for action in was | would:
        if was[action] != would[action]:
            yield (
                f"{would[action]} would have noticed {action}, not {was[action]}. "
                "Who noticed is yours to tell."
            )


def what_if(decided: Sequence[PastEntry[NoDiceTable]], lines: Lines, viewer: str) -> Comparison:
    (past,) = decided  # one entry resolves a whole Round
    table, entry = past.table, past.entry
    is_try = any(isinstance(event, ActionTried) for event in entry.events)
    playing = table.actors.values() if is_try else table.participants()
    table = table.with_actors(*(with_secret_conditions(a, table, entry) for a in playing))
    guessed = [guessed_sheet(actor, entry) for actor in table.actors.values() if actor.masked]
    version = (_try_again if is_try else _round_again)(table.with_actors(*guessed), past, lines)
    events = seen_as(entry, version.events, viewer) + _unexplained_harm(entry, viewer)
    waiting = [] if is_try else resolve_phases(dry_run(version.start, rules=entry.rules))
    unruled = [describe_unruled(version.start, action) for action in waiting]
    played = [event for event in past.events if isinstance(event, _COMPARED)]
    imagined = [event for event in events if isinstance(event, _COMPARED)]
    notes = ["Face-down cards that you cannot see are left out."]
    if guessed:
        notes.append("Of the GM's sheets, only what the real result showed is used.")
    needs_ruling = Suggestion(
        "There is no Difficulty for {actions}. Add a {} to the what-if.",
        "ruling",
        actions=join_words(unruled),
    )
    differs = played != imagined or _spending(past.events) != _spending(events)
    return Comparison(
        address=table.address,
        lines=list(version.supposed[-len(lines) :]) or ["none"],
        versions=[replace(version, events=events, differs=differs)],
        real=played,
        imagined=imagined,
        was=_results(played),
        would=_results(imagined) | dict.fromkeys(unruled, _UNRULED),
        rows=_side_by_side(played, imagined, unruled),
        needs_ruling=unruled,
        obstacle=needs_ruling if unruled else None,
        sums=[worked for event in imagined if event not in played for worked in sums_of(event)],
        notes=notes,
        left_to_the_gm=list(_noticing_that_differs(played, imagined)),
    )


def _unexplained_harm(entry: Entry, viewer: str) -> tuple[Event, ...]:
    """Return what a concealed Actor did. A player cannot decide that again, so it stands."""
    if may_see(viewer, GM_ONLY):
        return ()
    harms = (event for event in entry.events if isinstance(event, DamageDealt | DamageHealed))
    return tuple(event for event in harms if event.harm.value and not event.harm.value.by)


def _spending(events: Iterable[Event]) -> list[set[Shift]]:
    spent = (event for event in events if isinstance(event, BidsSpent))
    return [{*event.shifts, *(event.gm_shifts.value or ())} for event in spent]


def recovery(event: Event, table: NoDiceTable) -> Recovery | None:
    """Return what a refresh absorbs: the difference in spent points (H13, S3)."""
    stat = event.stat if isinstance(event, PauseTaken) else None

    def refreshed(name: str, twin: Stat, real: Stat) -> Stat:
        return replace(twin, spent=real.spent) if stat in (None, name) else twin

    if isinstance(event, PauseTaken):
        return Recovery("a Pause", [event.actor.id], refreshed)
    if isinstance(event, HandEnded) and (hand := table.hand):
        cause = f"the refresh after the {hand.kind}"
        return Recovery(cause, [actor.id for actor in refreshed_at_end(table)], refreshed)
    return None
