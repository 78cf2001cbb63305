"""Which name a word means, and which names may be given."""

import json

import pytest

from ledger import MalformedError
from ledger.errors import AmbiguousError, ForbiddenError
from ledger.notation.lexer import quote
from tests.support.memory import Memory


@pytest.fixture
def keep():
    return Memory(
        lines="""
        actor Mira player Ana AGI 5
        actor "Captain Harl" AGI 3
        actor "Marsh Drake, Young" x3 AGI 2
        item Mira "long sword"
        """
    )


def read(game, line, **options):
    """The canonical line, and whether it was echoed."""
    decision = game.decide(line, **options)
    again = game.decide(decision.line.value, **options | {"from_file": True})
    assert (again.line, again.events) == (decision.line, decision.events)
    echo = f"Read as: {decision.line.value}"
    return decision.line.value, echo in [str(remark.value) for remark in decision.remarks]


@pytest.mark.parametrize(
    ("typed", "canonical", "echoed"),
    [
        ("retire harl", 'retire "Captain Harl"', True),
        ("retire Har", 'retire "Captain Harl"', True),
        ("retire Cap", 'retire "Captain Harl"', False),
        ("retire Captain Harl and Mira", 'retire "Captain Harl",Mira', True),
        ("lose Mira sword", 'lose Mira "long sword"', True),
        ("item Captain Harl", 'item "Captain Harl" Harl', True),
        ("retire Young2", 'retire "Marsh Drake, Young2"', True),
    ],
)
def test_any_word_of_a_name_finds_it(keep, typed, canonical, echoed):
    assert read(keep, typed) == (canonical, echoed)


def test_a_word_that_a_group_shares_with_its_members_means_the_group(keep):
    assert read(keep, "retire Drake") == ('retire "Marsh Drake, Young"', True)
    keep.run('actor "Sea Drake"')
    assert "Sea Drake or Marsh Drake, Young." in keep.refuses("retire Drake", error=AmbiguousError)


def test_the_start_of_a_name_comes_before_a_later_word(keep):
    keep.run("actor Harley")
    assert read(keep, "retire Harl") == ("retire Harley", True)
    keep.run("actor Harlan")
    assert "Harley, Harlan or Captain Harl" in keep.refuses("retire Harl", error=AmbiguousError)


def test_a_file_needs_the_whole_name(keep):
    assert "Did you mean Captain Harl?" in keep.refuses("retire Harl", from_file=True)


def test_a_word_tells_a_player_of_no_unknown_actor(keep):
    alone = Memory(lines="actor Mira player Ana AGI 5")
    for line in ("soak Harl AGI", 'soak "Marsh Drake, Young" AGI'):
        assert keep.refuses(line, author="Ana") == alone.refuses(line, author="Ana")


def test_words_that_are_one_name_or_two_are_refused(keep):
    keep.run("actor Captain\nactor Harl")
    message = keep.refuses("retire Captain Harl", error=AmbiguousError)
    assert '"Captain Harl" for the one, or Captain,Harl' in message


def test_a_range_with_a_gap_is_echoed():
    game = Memory(lines="actor Rat x4\nretire Rat2")
    assert read(game, "retire Rat1-4") == ("retire Rat1,Rat3,Rat4", True)
    assert read(game, "retire Rat3-4") == ("retire Rat3,Rat4", False)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ('retire "marsh drake, young"', 'retire "Marsh Drake, Young"'),
        ('retire Mira,"Marsh Drake, Young1"', 'retire Mira,"Marsh Drake, Young1"'),
        ('retire "Drake, Young1"', 'retire "Marsh Drake, Young1"'),
        ('retire "Marsh Drake, Young2-3"', 'retire "Marsh Drake, Young2","Marsh Drake, Young3"'),
        ('retire "Mira,Captain Harl"', 'retire Mira,"Captain Harl"'),
        ('rename Mira "Mira, the Bold"', 'rename Mira "Mira, the Bold"'),
        ('group "Us, Two" Mira', 'group "Us, Two" Mira'),
    ],
)
def test_a_quoted_name_may_hold_a_comma(keep, typed, canonical):
    assert read(keep, typed)[0] == canonical


def test_a_quoted_list_is_not_taken_for_the_start_of_a_name():
    game = Memory(lines='actor A\nactor B\nactor "A,Bc"')
    assert read(game, 'retire "A,B"')[0] == "retire A,B"


@pytest.mark.parametrize("line", ["actor A,B", "actor A, B", 'actor C player "A, B"'])
def test_other_commas_in_new_names_are_refused(keep, line):
    assert "comma" in keep.refuses(line, error=MalformedError)


@pytest.mark.parametrize(
    "name",
    [
        "Mira\u200b",
        "Mi\u00adra",
        "M\u0456ra",
        "m\u0456ra",
        "Mi\u200dra",
        "Mira\ufe0f",
        "Mira \u3164",
    ],
)
@pytest.mark.parametrize("form", ["actor @", "actor @ x2", "group @ Bo", "rename Bo @"])
def test_a_name_that_looks_like_another_is_refused(form, name):
    game, line = Memory(lines="actor Mira\nactor Bo"), form.replace("@", quote(name))
    message = game.refuses(line)
    assert "looks the same as Mira" in message
    assert "<U+" in message
    assert game.decide(line, rules=1).events


def test_the_plain_name_may_come_second_and_a_rename_may_mend_one():
    game = Memory(lines="actor M\u0456ra")
    assert "looks the same" in game.refuses("actor Mira")
    assert game.run("rename M\u0456ra Mira").table.named("Mira")


@pytest.mark.parametrize("name", ["\u0410na", "A\u00adna", "\u0261m"])
def test_a_player_cannot_look_like_another_or_like_the_gm(keep, name):
    assert "looks the same" in keep.refuses(f"set Mira player {name}")
    assert keep.decide(f"set Mira player {name}", rules=1).events


@pytest.mark.parametrize("form", ["actor @", "set Mira player @", "item Mira @", "rename Mira @"])
def test_a_name_must_show(keep, form):
    assert "shows nothing" in keep.refuses(form.replace("@", "\u3164"), error=MalformedError)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Mira", "\u041c\u0438\u0440\u0430"),
        ("Rop", "\u0413\u043e\u0440"),
        ("Michal", "Micha\u0142"),
        ("Zoe", "Zo\u00eb"),
        ("Guard1", "Guardl"),
        ("\u592a\u90ce", "\u6b21\u90ce"),
        ("\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "\u0639\u0644\u06cc\u0631\u0636\u0627"),
        ("\U0001f9d9\u200d\u2640\ufe0f", "\U0001f9d9\u2640\ufe0f"),
        ("\U0001f3f4", "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"),
    ],
)
def test_names_that_can_be_told_apart_are_accepted(first, second):
    assert len(Memory(lines=f"actor {first}\nactor {second}").table.actors) == 2


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("spend Mira AGI \uff12", "spend Mira AGI 2"),
        ("spend Mira agi\uff12", "spend Mira AGI 2"),
        ("actor Rat \uff58\uff13", "actor Rat x3"),
        ("item Mira axe strike \uff0b\uff12", "item Mira axe strike +2"),
        ("item Mira axe strike \uff0d\uff11", "item Mira axe strike -1"),
        ("item Mira axe strike \u30fc\uff11", "item Mira axe strike -1"),
        ("dispute \uff12 no", 'dispute 2 "no"'),
        ("note \uff12 amends \uff12", 'note "\uff12" amends 2'),
        ('actor "\uff19"', 'actor "\uff19"'),
    ],
)
def test_full_width_digits_are_numbers(keep, typed, canonical):
    assert read(keep, typed)[0] == canonical


def test_a_stored_name_of_full_width_digits_keeps_its_spelling(keep):
    assert keep.decide("actor \uff19", rules=1).line.value == "actor \uff19"


def test_help_lists_the_verbs_that_the_author_may_send(keep):
    assert "reveal" in keep.refuses("help", error=MalformedError)
    for_ana = keep.refuses("help", author="Ana", error=MalformedError)
    assert "play" in for_ana
    assert "reveal" not in for_ana
    assert "Write: note TEXT" in keep.refuses("help note", author="Ana", error=MalformedError)
    keep.refuses("help reveal", author="Ana", error=ForbiddenError)


def test_a_sheet_is_found_by_a_word_or_a_group(keep):
    keep.run("actor Odo player Bo\ngroup Party Mira Odo\nactor Rat x1")
    table_view = keep.table_view("gm")
    assert table_view.actor("Harl").name == "Captain Harl"
    assert len(table_view.actor_or_group("party").members) == 2
    assert table_view.actor_or_group("Rat").name == "Rat1"


def test_the_sheet_of_a_group_has_the_members_that_the_viewer_may_see(cli):
    cli("new Keep")
    for line in ("actor Mira player Ana AGI 5", "actor Rat x3 AGI 1", "hand Mira Rat1-2"):
        cli(line)
    for viewer, names in (("gm", ["Rat1", "Rat2", "Rat3"]), ("Ana", ["Rat1", "Rat2"])):
        sheet = json.loads(cli(f"sheet Rat --json --as {viewer}").out)
        assert (sheet["group"], [each["name"] for each in sheet["members"]]) == ("Rat", names)
    shown = cli("sheet Rat").out
    assert (shown.count("(GM)"), shown.count("available")) == (3, 1)


def test_an_item_comes_before_a_later_word_of_a_name():
    game = Memory(lines='actor Mira\nactor "Dancing Sword"\nitem Mira sword')
    assert read(game, "activate sword") == ("activate Mira sword", True)
