"""Looking things up, in a long campaign and in one that is only its beginning."""

from collections.abc import Callable, Iterator, Sized
from functools import partial

from benchmarks.campaigns import TITLE, Site, open_ledger
from benchmarks.figures import Figure, medians, seconds
from benchmarks.plan import Plan
from ledger import Ledger
from ledger.games.no_dice.events.hands import HandBegan
from projections.exports.recap.session import recap_of, recap_page
from projections.queries.about import subject_lines, subject_report
from projections.queries.log import log_lines
from projections.queries.search import search
from projections.view import View
from projections.visibility import LogFilter

Lookup = Callable[[View, str], Sized]


def _search(view: View, foe: str) -> Sized:
    return list(log_lines(found.logged for found in search(view, f"sword {foe}")))


def _about(view: View, foe: str) -> Sized:
    return subject_lines(subject_report(view, foe))


def _recap(view: View, foe: str) -> Sized:
    return recap_page(recap_of(view, 1)).lines


_LOOKUPS: dict[str, Lookup] = {"search": _search, "about": _about, "recap": _recap}


def _first_foe(view: View) -> str:
    """Return a foe who retires after the first Hand, so later play adds nothing to the answers."""
    entry = next(view.log(LogFilter(types=[HandBegan.TOPIC]))).entry
    return next(event for event in entry.events if isinstance(event, HandBegan)).seats[-2].name


def _answer(lookup: Lookup, ledger: Ledger, foe: str) -> Sized:
    return lookup(View(ledger, TITLE), foe)


def growth(site: Site, plan: Plan) -> Iterator[Figure]:
    with open_ledger(site.kept(plan.decade)) as long, open_ledger(site.kept(plan.year)) as short:
        foe = _first_foe(View(short, TITLE))
        for name, lookup in _LOOKUPS.items():
            answers = [partial(_answer, lookup, ledger, foe) for ledger in (long, short)]
            lines, expected = (len(answer()) for answer in answers)
            if lines != expected:
                raise RuntimeError(f"`{name}` gave {lines} lines, against {expected}")
            site.settle()
            ours, baseline = medians(plan.lookups, *(partial(seconds, each) for each in answers))
            measure = f"{name} on an open connection, {plan.decade:,} events"
            yield Figure(measure, ours, f"{plan.year:,}", baseline, 2 if name == "recap" else 1.5)
