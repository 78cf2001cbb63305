"""A program written for release 1's Python API, with every argument called by its name."""

from contextlib import closing
from uuid import UUID

import pytest

import ledger
import projections
from ledger import (
    DamagedError,
    ForbiddenError,
    Ledger,
    LedgerError,
    MalformedError,
    NoDatabaseError,
    Recorded,
    RefusedError,
)
from projections import CampaignView, keep_current

CAST = """
    actor Mira player Ana AGI 5 FIT 3
    actor Brute STR 9 AGI 3
    hand Mira Brute
    expect Mira AGI available 5
"""


def numbers(log):
    return [entry["entry"] for entry in log]


def test_the_public_names_stay():
    errors = {DamagedError, ForbiddenError, MalformedError, NoDatabaseError, RefusedError}
    assert {each.__name__ for each in (*errors, LedgerError, Ledger, Recorded)} <= {*ledger.__all__}
    assert {"CampaignView", "keep_current"} <= {*projections.__all__}
    assert all(issubclass(error, LedgerError) for error in errors)
    assert issubclass(ForbiddenError, RefusedError)
    assert (DamagedError.kind, DamagedError.exit_status) == ("damaged", 1)


def test_a_program_records_and_reads_a_game(url):
    with keep_current(ledger=Ledger(url=url)) as book:
        made = book.create(name="The Bridge", system="no-dice", key="made")
        assert isinstance(made, Recorded)
        campaign = made.campaign
        assert isinstance(campaign, UUID)
        assert (made.entries, made.expectations, made.repeated) == ([1], 0, False)
        assert book.create("The Bridge", key="made").repeated

        assert book.run(text=CAST, campaign=campaign, check=True).entries == [2, 3, 4]
        for repeated in (False, True):
            cast = book.run(CAST, "The Bridge", key="cast")
            assert (cast.entries, cast.expectations, cast.repeated) == ([2, 3, 4], 1, repeated)

        ana = CampaignView(ledger=book, campaign=campaign, viewer="Ana")
        gm = CampaignView(book, "The Bridge")
        turn = ana.status()["turn"]
        line = "play Mira dodge AGI 2"
        for repeated in (False, True):
            bid = book.record(campaign=campaign, line=line, author="Ana", key="bid", turn=turn)
            assert (bid.campaign, bid.entries, bid.repeated) == (campaign, [5], repeated)
        assert (gm.status()["viewer"], gm.status()["hand"]["waiting_for"]) == ("gm", ["Brute"])
        assert ana.sheet(actor="Mira")["pools"]["AGI"]["bid"] == 2
        assert gm.sheet("Mira")["pools"]["AGI"]["bid"] == 0

        for line in ("play Brute strike STR 8 at Mira", "reveal", "resolve", "note slip", "undo"):
            book.record(str(campaign), line)
        with pytest.raises(RefusedError):
            book.record(campaign, "pass Mira", author="Ana", turn=turn)
        assert ana.sheet("Mira")["pools"]["FIT"]["damage"] == 1
        assert ana.sheet("Mira", at=7)["pools"]["FIT"]["damage"] == 0
        assert ana.status(at=7)["hand"]["revealed"] is True

        assert next(gm.log())["entry"] == 1
        assert numbers(gm.log(last=2)) == [8, 10]
        assert numbers(gm.log(last=2, struck=True)) == [9, 10]
        assert numbers(gm.log(types=["bidplaced", "damage"])) == [5, 6, 8]
        assert numbers(gm.log(actor="Brute", types=["BidPlaced"])) == [6]
        assert numbers(gm.log(session=1))[:2] == [4, 5]


def test_a_program_lists_campaigns_in_the_database_of_its_settings(cli):
    with closing(Ledger()) as book:
        made = book.run("campaign Vault 2d6\nactor Sasha hp 5")
        assert CampaignView(book, made.campaign).sheet("Sasha")["hp"] == 5  # the reader catches up
        (found,) = book.campaigns()
        assert (found.id, found.title, found.system) == (made.campaign, "Vault", "2d6")
        assert found.shelved is False
        cli("shelve Vault")
        assert book.campaigns() == []
        assert [each.shelved for each in book.campaigns(shelved=True)] == [True]


def test_a_program_tells_errors_apart(url, databases):
    with Ledger(url) as book:
        campaign = book.run(f"campaign Errors no-dice\n{CAST}").campaign
        for line, author, kind, facts in [
            ("reveal", "gm", RefusedError, ("refused", 1, "H7")),
            ("reveal", "Ana", ForbiddenError, ("forbidden", 1, None)),
            ("frobnicate", "gm", MalformedError, ("malformed", 2, None)),
        ]:
            with pytest.raises(kind) as raised:
                book.record(campaign, line, author=author)
            error = raised.value
            assert (error.kind, error.exit_status, error.rule) == facts
            assert (error.message, error.place) == (str(error), None)
        with pytest.raises(RefusedError) as raised:
            book.run("note first\nreveal", campaign)
        assert raised.value.place.endswith("2")
        assert CampaignView(book, campaign).status()["entry"] == 4
    with pytest.raises(NoDatabaseError) as raised:
        Ledger(databases.cluster.url("missing"))
    assert (raised.value.kind, raised.value.exit_status) == ("no-database", 3)
