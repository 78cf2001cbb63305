"""`CampaignView` settles arguments and exports as the commands do, which the twins cover."""

import pytest

from ledger import ForbiddenError, MalformedError, RefusedError
from projections import CampaignView
from projections.exports.formats import FORMATS
from tests.support.cli import Cli

NO_DICE = """
    actor Mira player Ana STR 3 AGI 4 FIT 3 QUI 2
    actor Tom player Bo STR 5 AGI 4
    actor Brute STR 6 AGI 3 FIT 4
    session
    note "The bridge is mined" secret
    hand Mira Tom Brute
    play Mira dodge AGI 3 QUI 1
    pass Tom
    play Brute strike STR 5 AGI 3 at Mira
    reveal
    resolve
    dispute 1.1.1 "Zoë saw it miss"
    end hand
    end session
    session
    hand Mira Tom Brute
    play Mira grapple STR 2 at Tom
"""
TWO_D6 = """
    actor Sasha player Ana stealth +3 hp 12
    actor Tom player Bo hp 9
    session
    check Sasha stealth roll 5
"""
QUICKER = "play Mira dodge AGI 3 QUI 2"
VIEWERS = ["gm", "public", "all", "Ana", "Bo"]


@pytest.fixture
def play(new_game, shared_url, monkeypatch, capsys):
    """Gives the command line on a new game, and a function from a viewer to their view of it."""

    def start(lines=NO_DICE, system="no-dice"):
        game = new_game(lines, system)
        monkeypatch.setenv("LEDGER_DATABASE_URL", shared_url)
        monkeypatch.setenv("LEDGER_CAMPAIGN", str(game.id))
        return Cli(capsys, monkeypatch), lambda name: CampaignView(game.ledger, game.id, name)

    return start


@pytest.mark.long
@pytest.mark.parametrize(
    ("lines", "system", "addresses", "supposed"),
    [
        (NO_DICE, "no-dice", ["1.1.1", "1.1", 12], [QUICKER, "rule ties reactions-first"]),
        (TWO_D6, "2d6", [5], ["Sasha easy"]),
    ],
    ids=["no-dice", "2d6"],
)
def test_disputes_are_answered_as_by_the_commands(play, lines, system, addresses, supposed):
    cli, view_of = play(lines, system)
    for viewer in VIEWERS:
        view, options, at = view_of(viewer), f"--json --as {viewer}", addresses[0]
        assert view.replay() == cli(f"replay {options}").json
        assert view.explain() == cli(f"explain {options}").json
        for address in addresses:
            assert view.replay(address=address) == cli(f"replay {address} {options}").json
        assert view.explain(entry=at) == cli(f"explain {at} {options}").json
        answer = view.whatif(address=at, lines=supposed)
        assert answer == cli(f"whatif {at} {options}", *supposed).json
        assert view.whatif(at, supposed[0]) == cli(f"whatif {at} {options}", supposed[0]).json


@pytest.mark.long
@pytest.mark.parametrize("chosen", FORMATS, ids=lambda each: each.name)
def test_an_export_is_what_the_command_writes(play, tmp_path, chosen):
    cli, view_of = play()
    for viewer, session in [*((viewer, None) for viewer in VIEWERS), ("Ana", 1)]:
        path = tmp_path / f"{viewer}-{session}"
        part = f"--session {session}" if session else ""
        cli(f"export --format {chosen.name} --as {viewer} {part} -o", path)
        if chosen.is_folder:
            pages = (each for each in path.rglob("[!.]*") if each.is_file())
            written = {page.relative_to(path).as_posix(): page.read_bytes() for page in pages}
        else:
            written = path.read_bytes()
        assert written
        assert view_of(viewer).export(format=chosen.name, session=session) == written


def test_an_export_is_for_the_views_viewer_whatever_the_formats_default(play):
    _, view_of = play()
    for name in ("archive", "ledger"):
        exports = {viewer: view_of(viewer).export(name) for viewer in ("gm", "Ana", "Bo")}
        assert [viewer for viewer, file in exports.items() if b"is mined" in file] == ["gm"]
        assert [viewer for viewer, file in exports.items() if b"grapple STR 2" in file] == ["Ana"]
    assert list(view_of("Bo").export("handouts")) == ["Bo.html"]


@pytest.mark.long
def test_only_the_gm_applies_a_what_if_and_only_when_asking_to(play):
    cli, view_of = play()
    gm = view_of("gm")
    before = gm.status()
    assert gm.whatif("1.1.1", QUICKER)["entries"] == []
    for viewer in ("public", "all", "Ana"):
        for asked in ({"apply": True}, {"uphold": 13}):
            with pytest.raises(ForbiddenError):
                view_of(viewer).whatif("1.1.1", QUICKER, **asked)
    assert gm.status() == before
    assert gm.sheet("Mira")["pools"]["FIT"]["damage"] == 1

    applied = gm.whatif("1.1.1", QUICKER, apply=True)
    assert [entry["line"] for entry in applied["entries"]] == applied["amendments"]
    assert gm.sheet("Mira")["pools"]["FIT"]["damage"] == 0
    assert (
        gm.whatif("1.1.1", QUICKER, apply=True) == cli("whatif 1.1.1 --apply --json", QUICKER).json
    )
    (settled,) = gm.whatif("1.1.1", QUICKER, uphold=13)["entries"]
    assert settled["line"].startswith("settle 13 upheld")


@pytest.mark.long
def test_bad_input_is_refused_in_the_commands_words(play, tmp_path):
    cli, view_of = play()
    gm, ana = view_of("gm"), view_of("Ana")
    for command, kind, ask in [
        ("replay soon", MalformedError, lambda: gm.replay("soon")),
        ("replay 9.1", RefusedError, lambda: gm.replay("9.1")),
        ("explain 999", RefusedError, lambda: gm.explain(999)),
        ("explain 2.1.1", RefusedError, lambda: gm.explain("2.1.1")),
        ("whatif last 'pass \0'", MalformedError, lambda: gm.whatif("last", "pass \0")),
        ("whatif last 'pass Nobody'", RefusedError, lambda: gm.whatif("last", "pass Nobody")),
        (
            "whatif 4 none --apply --as Ana",
            ForbiddenError,
            lambda: ana.whatif(4, "none", apply=True),
        ),
        ("export --format pdf", MalformedError, lambda: gm.export("pdf")),
        *(
            (
                f"export --format {each.name} --session 9 -o {tmp_path / 'out'}",
                RefusedError,
                lambda name=each.name: gm.export(name, session=9),
            )
            for each in FORMATS
        ),
    ]:
        with pytest.raises(kind) as raised:
            ask()
        assert cli(command, status=kind.exit_status).err.strip() == raised.value.message
    with pytest.raises(MalformedError, match="Say what to imagine"):
        gm.whatif("last", [])
    for session in (0, -1, 10**30, -(10**30)):
        with pytest.raises(RefusedError, match="There is no session"):
            gm.export("csv", session=session)
