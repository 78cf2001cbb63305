"""Pages and the HTML export, with ten times the items, the Actors, or the seats in a Hand."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from uuid import UUID, uuid4

from benchmarks.campaigns import Site
from benchmarks.figures import Figure, medians, seconds
from benchmarks.plan import Plan
from benchmarks.streams import LOOPBACK, serving
from benchmarks.whole import cost_of
from ledger import Ledger
from ledger.core.secrets import GM
from ledger.seats.register import SeatRegister

_DUELLISTS = "actor Mira player Ana STR 5 AGI 5 FIT 5\nactor Brute STR 4 AGI 3"
_BAND = 10


@dataclass(frozen=True)
class _Table:
    """A campaign on a real `ledger serve`, as one seat has it."""

    ledger: Ledger
    campaign: UUID
    port: int
    token: str

    def get(self, path: str) -> bytes:
        with closing(HTTPConnection(LOOPBACK, self.port)) as http:
            http.request("GET", f"/api/{path}", headers={"Authorization": f"Bearer {self.token}"})
            answer = http.getresponse()
            body = answer.read()
        if answer.status != 200:
            raise RuntimeError(f"/api/{path} gave {answer.status}: {body!r}")
        return body

    def refresh_after(self, line: str) -> int:
        """The bytes that a page fetches, if it held all before the line."""
        (entry,) = self.ledger.record(self.campaign, line).entries
        return len(self.get(f"page?after={entry - 1}"))


@contextmanager
def _tables(site: Site, plan: Plan) -> Iterator[Callable[[str, list[str]], _Table]]:
    with site.new_game(plan.short) as game, serving(site) as port:

        def table(seat: str, lines: list[str]) -> _Table:
            text = "\n".join([f"campaign {uuid4().hex} no-dice", *lines])
            campaign = game.ledger.run(text).campaign
            token = SeatRegister(game.ledger.db).issue(campaign, seat)
            return _Table(game.ledger, campaign, port, token.text)

        yield table


def _hoard(items: int) -> list[str]:
    """Every other item is counted, and so has an account as well."""
    gains = [f"item Mira Trinket{n}{' x3' if n % 2 else ''} strike +1" for n in range(items)]
    return [_DUELLISTS, "session", *gains, "hand Mira,Brute"]


def _exported(site: Site, table: _Table) -> float:
    arguments = ("--format", "html", "--campaign", str(table.campaign), "-o", "-")
    return cost_of(site.environment(), "export", *arguments).seconds


def items(site: Site, plan: Plan) -> Iterator[Figure]:
    among, against = f"{10 * plan.items:,} items on one Actor", f"{plan.items:,}"
    with _tables(site, plan) as table:
        tables = [table("Ana", _hoard(count)) for count in (10 * plan.items, plan.items)]
        for path in ("choices?actor=Mira", "page"):
            many, few = medians(plan.lookups, *(partial(seconds, t.get, path) for t in tables))
            yield Figure(f"`/api/{path.partition('?')[0]}`, {among}", many, against, few, 12)
        many, few = medians(plan.passes, *(partial(_exported, site, t) for t in tables))
        yield Figure(f"`ledger export --format html`, {among}", many, against, few, 12)


def _town(actors: int) -> list[str]:
    bands = [f"actor Band{n:04}- x{_BAND} STR 3 AGI 3" for n in range(actors // _BAND)]
    return [_DUELLISTS, *bands, "hand Mira,Brute", "rule turn-order free"]


def _battle(seats: int) -> list[str]:
    """Each of two sides blasts all of the other. Few are alike, so few results can be joined."""
    lines = ["rule turn-order free", "card blast relevant WIL opposing AGI area damage body"]
    numbers, sides = range(1, seats // 2 + 1), {"Mage": "Imp", "Imp": "Mage"}
    for side in sides:
        lines += [f"actor {side}{n} WIL 50 AGI {n} STR 999 FIT 999" for n in numbers]
        lines.append(f"group {side}s {','.join(f'{side}{n}' for n in numbers)}")
    lines.append("hand Mages,Imps")
    for side, foe in sides.items():
        lines += [f"play {side}{n} blast WIL {n} at {foe}s" for n in numbers]
    return [*lines, "reveal"]


def refreshes(site: Site, plan: Plan) -> Iterator[Figure]:
    with _tables(site, plan) as table:
        casts = (_town(count) for count in (10 * plan.cast, plan.cast))
        many, few = (table(GM, cast).refresh_after("play Mira dodge AGI 2") for cast in casts)
        measure = f"A page's refresh after a play, {10 * plan.cast:,} Actors"
        yield Figure(measure, many, f"{plan.cast:,}", few, 1.2, "bytes")

        battles = (_battle(count) for count in (10 * plan.seats, plan.seats))
        many, few = (table(GM, battle).refresh_after("resolve") for battle in battles)
        measure = f"A page's refresh after a Round of area cards, {10 * plan.seats} in the Hand"
        yield Figure(measure, many, str(plan.seats), few, 10, "bytes")
