"""Amending old Rounds, in a long campaign and in one a tenth of its size."""

from collections.abc import Iterator
from functools import partial

from benchmarks.campaigns import TITLE, Site, open_ledger
from benchmarks.figures import Figure, medians, seconds
from benchmarks.plan import Plan
from ledger import Ledger
from ledger.core.events.harm import DamageDealt
from projections.disputes.what_if import what_if
from projections.view import View
from projections.visibility import LogFilter

_ROUNDS = 10  # some differences are soon absorbed and some never, so one Round would be no sample


def _old_rounds(ledger: Ledger, entries_ago: int) -> list[str]:
    """Return the addresses of the last Rounds with any damage, that many entries ago."""
    view = View(ledger, TITLE)
    wanted = LogFilter(
        types=[DamageDealt.TOPIC],
        upto=view.latest_entry() - entries_ago,
        last=_ROUNDS,
        keep=lambda logged: logged.entry.line.value == "resolve",
    )
    return [logged.address for logged in view.log(wanted) if logged.address]


def _amend(ledger: Ledger, addresses: list[str]) -> None:
    """Work each amendment out and record it, in a transaction that is rolled back."""
    for address in addresses:
        view = View(ledger, TITLE)
        if (line := what_if(view, address, ["pass all"]).offer.line) is None:
            raise RuntimeError(f"Round {address} gave no amendment")
        ledger.run(line, view.id, check=True, as_all=True)


def old_rounds(site: Site, plan: Plan) -> Iterator[Figure]:
    ago = plan.year // 10
    with open_ledger(site.kept(plan.decade)) as long, open_ledger(site.kept(plan.year)) as short:
        work = [partial(_amend, each, _old_rounds(each, ago)) for each in (long, short)]
        site.settle()
        ours, baseline = medians(plan.passes, *(partial(seconds, each) for each in work))
    measure = f"Amending a Round of {ago:,} entries ago, {plan.decade:,} events"
    yield Figure(measure, ours / _ROUNDS, f"{plan.year:,}", baseline / _ROUNDS, 1.5)
