"""`-` gives a note or a description the text of a file."""

import pytest

TEXT = 'Zoë said "run" #1\n\n- one\n\t- C:\\two secret'


@pytest.fixture
def party(cli):
    cli.lines('campaign Party no-dice\nactor "Old Tom" player Ana STR 3')
    return cli


def found(cli, viewer):
    return "Zoë" in cli(f"search said --as {viewer}").out


@pytest.mark.parametrize(
    ("command", "line", "readers"),
    [
        ("note -", "note {}", ["gm", "Ana", "public"]),
        ("note - secret", "note {} secret", ["gm"]),
        ("note - about 'Old Tom' to Ana", 'note {} about "Old Tom" to Ana', ["gm", "Ana"]),
        ("note to Ana -", "note {} to Ana", ["gm", "Ana"]),
        ("describe Old Tom - secret", 'describe "Old Tom" {} secret', ["gm"]),
    ],
)
def test_the_text_of_the_file_is_recorded(party, command, line, readers):
    saved = f"{TEXT}\n".replace("\n", "\r\n").encode("utf-16")
    written = r'"Zoë said \"run\" #1\n\n- one\n\u0009- C:\\two secret"'
    party(command, stdin=saved)
    assert party("log --json").json[-1]["line"] == line.format(written)
    assert [viewer for viewer in ("gm", "Ana", "public") if found(party, viewer)] == readers


def test_an_old_code_page_is_refused_until_it_is_named(party):
    assert "stdin:1" in party("note -", stdin=TEXT.encode("cp1252"), status=2).err
    party("note - --encoding cp1252", stdin=TEXT.encode("cp1252"))
    assert found(party, "gm")


@pytest.mark.parametrize(
    ("command", "text"),
    [("note -", " \n"), ("note - secrte", TEXT), ("note hello --encoding cp1252", TEXT)],
)
def test_a_slip_records_nothing(party, command, text):
    party(command, stdin=text, status=2)
    assert len(party("log --json").json) == 2


@pytest.mark.parametrize("command", ["note Tom left - to the docks", "note '\"-\"'"])
def test_a_dash_in_a_text_reads_no_file(party, command):
    assert "-" in party(command, stdin=TEXT).out
    assert not found(party, "gm")


def test_the_shell_has_no_file_to_read(party):
    assert "< FILE" in party("shell", stdin="note -\n", status=2).err
    assert len(party("log --json").json) == 2
