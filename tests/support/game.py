"""A campaign that tests play in the notation."""

from pathlib import Path

import pytest

from ledger import LedgerError, RefusedError
from projections import CampaignView
from projections.view import View

ROOT = Path(__file__).parent.parent.parent
EXAMPLES = ROOT / "examples"
DUEL = """
    actor Mira player Ana STR 4 AGI 5 FIT 2 QUI 2 INT 3
    actor Brute STR 12 AGI 3 FIT 4 INT 2
    item Mira dagger strike +2
    item Brute club strike +3
    hand Mira Brute
"""


def text_of(lines):
    return "\n".join(f"{line.lead}{line.text} {line.aside}".rstrip() for line in lines)


class BaseGame:
    """What a stored campaign and one in memory share.

    Each supplies `run`, `record`, `campaign`, `status`, `sheet` and `log`.
    """

    def round(self, *plays, rulings=()):
        """Make the plays, let the others pass, and resolve."""
        self.run("\n".join(plays))
        if self.table.awaited():
            self.run("pass all")
        return self.run("\n".join(["reveal", *rulings, "resolve"]))

    def refuses(self, line, rule=None, *, error=RefusedError, **options):
        """Check that the line is refused and records nothing, and return the message."""
        before = self.campaign
        with pytest.raises(LedgerError) as raised:
            self.record(line, **options)
        assert isinstance(raised.value, error), raised.value
        if rule:
            assert raised.value.rule == rule, raised.value
            assert f"({rule})" in str(raised.value)
        assert self.campaign == before
        return str(raised.value)

    @property
    def table(self):
        return self.campaign.table

    def events(self, topic, viewer="all"):
        entries = self.log(viewer, types=[topic])
        return [event for entry in entries for event in entry["events"] if event["type"] == topic]

    def pool(self, actor, stat, viewer="all"):
        """(available, bid, spent, damage)"""
        pool = self.sheet(actor, viewer)["pools"][stat]
        return pool["available"], pool["bid"], pool["spent"], pool["damage"]

    def active(self, actor, viewer="all"):
        return [card["card"] for card in self.sheet(actor, viewer)["active"]]

    def use(self, actor, card):
        return self.table.named(actor).uses[card]

    def outcome(self, actor, card):
        return self.use(actor, card).outcome


class Game(BaseGame):
    """A campaign in Postgres."""

    def __init__(self, ledger, campaign):
        self.ledger = ledger
        self.id = campaign

    def run(self, lines):
        """As a file: exact names, all or nothing. A test plays every seat, and so may see all."""
        self.ledger.run(lines, self.id, as_all=True)
        return self

    def record(self, line, **options):
        """As one typed line."""
        return self.ledger.record(self.id, line, **options)

    @property
    def campaign(self):
        return self.ledger.history.current(self.id)

    def view(self, viewer="gm"):
        return View(self.ledger, self.id, viewer)

    def status(self, viewer="all", at=None):
        return CampaignView(self.ledger, self.id, viewer).status(at=at)

    def sheet(self, actor, viewer="all"):
        return CampaignView(self.ledger, self.id, viewer).sheet(actor)

    def log(self, viewer="all", **filters):
        return list(CampaignView(self.ledger, self.id, viewer).log(**filters))
