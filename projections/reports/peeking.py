"""How much may be shown of a run that records nothing."""

from itertools import takewhile

from msgspec.structs import replace

from ledger.core.secrets import ALL
from projections.seen import SeenResult
from projections.view import View


def without_peeking(view: View, trial: SeenResult) -> SeenResult:
    """A run that records nothing ends, for its viewer, before it could turn up a real card."""
    if view.viewer == ALL or not trial.steps or trial.steps[0].before.entry == 0:
        return trial
    showing = view.presenter.SHOWING
    shown = takewhile(
        lambda s: not any(isinstance(e, showing) for e in s.entry.events), trial.steps
    )
    return replace(trial, steps=tuple(shown))
