"""A run that records nothing must not tell the GM what a player has face down.

Whether something is held back depends on the types of events and on there being such a card,
never on which card it is, or holding it back would itself tell.
"""

from collections.abc import Iterator, Sequence

from ledger.campaign import Campaign, Step
from ledger.core.events.actors import PlayerSet
from ledger.core.events.corrections import EntriesStruck
from ledger.core.rules.expectations import PrivateExpectationError
from ledger.core.secrets import GM
from ledger.core.table import AnyTable
from ledger.errors import ExpectationError, LedgerError, MalformedError, RefusedError
from ledger.intents import read_line
from ledger.notation.lexer import Word


def _hides_from_gm(table: AnyTable) -> bool:
    players_actors = (actor for actor in table.actors.values() if actor.player)
    return any(actor.seen_by(GM) != actor.seen_by(actor.owner) for actor in players_actors)


def _at_stake(start: Campaign, steps: Sequence[Step]) -> Iterator[bool]:
    """Before each step, and after the last: whether the run has met a card that it did not lay."""
    at_stake = _hides_from_gm(start.table)
    yield at_stake
    for step in steps:
        undo = step.entry.events[0]
        if isinstance(undo, EntriesStruck) and undo.to <= start.entry:
            at_stake = at_stake or _hides_from_gm(step.after.table)
        yield at_stake


def _turns_up(step: Step) -> bool:
    return any(isinstance(event, step.after.game.showing) for event in step.entry.events)


def _takes_from_a_player(step: Step) -> bool:
    handovers = (e.handover.open() for e in step.entry.events if isinstance(e, PlayerSet))
    return any(step.before.table.actors[ref.id].player for h in handovers for ref in h.actors)


def without_peeking(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The steps of a trial run, up to the first that could show a real card."""
    if not steps or steps[0].before.entry == 0:
        return steps
    stakes = _at_stake(steps[0].before, steps)
    for shown, (step, at_stake) in enumerate(zip(steps, stakes, strict=False)):
        if _turns_up(step) or (at_stake and _takes_from_a_player(step)):
            return steps[:shown]
    return steps


def discreet_refusal(
    error: LedgerError,
    words: list[Word],
    start: Campaign,
    steps: Sequence[Step],
    places: Sequence[str | None],
) -> LedgerError:
    """What may be said of a line that was refused after these steps, which came from `places`."""
    stakes = list(_at_stake(start, steps))
    for step, place, at_stake in zip(steps, places, stakes, strict=False):
        if at_stake and (_turns_up(step) or _takes_from_a_player(step)):
            return error if _is_misspelt(error, words, step.before) else _unexplained(error, place)
    if stakes[-1] and isinstance(error, PrivateExpectationError):
        return ExpectationError(
            f"{error.claim}, and that does not hold. What the table says could give away a "
            "player's face-down card. Look at the sheet with --as all to see it."
        )
    return error


def _is_misspelt(error: LedgerError, words: list[Word], earlier: Campaign) -> bool:
    """Whether merely reading the line gave this same refusal before anything was shown."""
    try:
        read_line(earlier.game, earlier.table, words, from_file=True)
    except LedgerError as misread:
        return misread.message == error.message
    return False


def _unexplained(error: LedgerError, place: str | None) -> LedgerError:
    """It has no rule, as even that could name the card."""
    kind: type[LedgerError] = RefusedError
    what = "This line is refused"
    if isinstance(error, ExpectationError):
        kind, what = ExpectationError, "This expectation does not hold"
    elif isinstance(error, MalformedError):
        kind, what = MalformedError, "This line cannot be read"
    return kind(
        f"{what}, and nothing was recorded. The reason is held back: {place} could show a "
        "player's face-down card, and the reason could name it. Record the lines up to that one "
        "first and then the rest, or run the file with --as all."
    )
