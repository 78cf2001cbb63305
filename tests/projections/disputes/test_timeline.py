"""Every command gives one answer on where a session ends, and on which Round an address means."""

import pytest

ROUND = "hand Mira Brute\nplay Mira dodge AGI 1\npass Brute\nreveal\nresolve"


def entries(cli, command):
    return [entry["entry"] for entry in cli(f"{command} --json").json]


@pytest.mark.parametrize("viewer", ["all", "public"])
def test_a_session_that_the_next_one_ends_is_exported_as_far_as_its_receipt(cli, tmp_path, viewer):
    cli.lines("campaign Two no-dice\nsession one\nnote first")
    receipt = cli("session two --json").json["receipt"]
    cli("note second")
    cli("export --session 1 --as", viewer, "-o", tmp_path / "a.jsonl")
    assert (
        cli("verify --json", tmp_path / "a.jsonl", "--receipt", receipt).json["receipt"] == receipt
    )
    assert "second" not in cli("export --session 1 --format ledger").out


def test_what_comes_between_two_sessions_follows_the_first(cli):
    cli.lines(
        'campaign Two no-dice\nnote before\nsession One\nend session\nnote "the recap"\nsession Two'
    )
    first = cli("log --session 1 --json").json
    assert [(entry["entry"], entry["session"]) for entry in first] == [(3, 1), (4, 1), (5, None)]
    assert entries(cli, "log --session 2") == [6]
    assert entries(cli, "search recap --session 1") == [5]
    for name in ("markdown", "html"):
        told = cli(f"export --session 1 --format {name}").out
        assert told.rindex("After session 1") < told.index("the recap")
        assert "the recap" not in cli(f"export --session 2 --format {name}").out


def test_an_undone_end_is_no_end(cli):
    cli.lines(
        "campaign Two no-dice\nsession\nend session\nsession\nundo to 2\nnote still\nend session"
    )
    assert entries(cli, "log --session 1") == [2, 5, 6, 7]
    assert entries(cli, "log --session 1 --struck") == [2, 3, 5, 6, 7]
    assert entries(cli, "log --session 2 --struck") == [4]
    assert '"entries":7' in cli("export --session 1").out
    assert "no session 2: the latest is 1" in cli("export --session 2", status=1).err


@pytest.mark.parametrize("about", ["1.1.1", "1.1", "5"])
def test_a_dispute_stays_with_the_round_that_it_was_about(cli, about):
    cli.lines(f"campaign Twice no-dice\nactor Mira AGI 3\nactor Brute AGI 3\n{ROUND}")
    cli(f"dispute {about} old")
    assert [d["text"] for d in cli("replay 1.1.1 --json").json["rounds"][0]["disputes"]] == ["old"]
    cli.lines(f"undo to 3 again\n{ROUND}\ndispute 1.1.1 new")
    assert [d["text"] for d in cli("replay 1.1.1 --json").json["rounds"][0]["disputes"]] == ["new"]
    undone = [each["undone"] for each in cli("disputes --json").json]
    assert undone == [about != "5", False]
    assert (f"{about} (since undone)" in cli("disputes").words) == undone[0]
