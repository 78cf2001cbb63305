"""A slip, a short name or a reason gives no secret away."""

import json

import pytest


@pytest.fixture
def abbey(new_game):
    return new_game("""
        card deathray relevant INT secret
        actor Tam player Ana STR 4 AGI 3
        actor "Zoë Quick" player Bo STR 3
        counter Tam gold 9
        item Tam "venom knife" strike +1 secret
        condition Tam cursed strike -1 secret
        actor "Abbess Quill" INT 4
        actor Cultist x3 STR 2
        hide "Abbess Quill"
    """)


def told(game):
    return json.dumps([game.log("public"), game.status("public")])


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("item Tam knife strike +2", "venom knife"),
        ("condition Tam curse rounds 2", "cursed"),
        ("card deathrey relevant WIL", "deathray"),
    ],
)
def test_a_slip_makes_no_public_twin_of_a_secret(abbey, slip, meant):
    assert meant in abbey.refuses(slip)


def test_a_name_in_quotes_is_meant_as_it_stands(abbey):
    assert abbey.record('item Tam "knife"').line.value == 'item Tam "knife"'
    abbey.run("item Tam knife throw +1")
    assert [item.secret for item in abbey.table.named("Tam").items] == [True, False]


def test_a_secret_item_is_put_down_only_once_the_line_says_how(abbey):
    assert "hidden" in abbey.refuses('activate Tam "venom knife"', "H2")
    abbey.run('activate Tam "venom knife" hidden')
    assert "venom" not in told(abbey)
    abbey.run('drop Tam "venom knife"\nactivate Tam "venom knife" open')
    assert "venom knife" in told(abbey)


def test_an_item_that_lies_face_up_is_not_changed_in_secret(abbey):
    abbey.run('activate Tam "venom knife" open\nitem Tam sabre strike +1\nactivate Tam sabre')
    abbey.refuses('item Tam "venom knife" strike +3', "E10")
    abbey.refuses("item Tam sabre strike +3 secret", "E10")
    abbey.run('item Tam "venom knife" strike +3 open')
    assert abbey.table.named("Tam").item("venom knife").bonus_to("strike") == 3


@pytest.mark.parametrize(
    "line",
    [
        'note "Quill hides behind the altar"',
        'note "they hear quill cough"',
        'note "the Abbess is here"',
        'scene "Quïll\'s cell"',
        "pay Tam gold 1 for bribing Quill",
        'damage Tam STR 1 "Quill\'s dart"',
        'undo "Quill was not here yet"',
        'roll 1d6 for "to spot Quill"',
    ],
)
def test_a_concealed_actor_is_not_named_in_part_or_in_a_reason(abbey, line):
    assert "Abbess Quill is concealed" in abbey.refuses(line)


def test_a_secret_reason_and_a_word_that_others_share_may_stand(abbey):
    abbey.run('roll 1d6 for "to spot Quill" secret\nactor "Slow Quick" STR 1\nhide "Slow Quick"')
    abbey.run('note "a quick look, at a slow pace"')
    assert "quick look" in told(abbey)
    assert "Quill" not in told(abbey)


@pytest.mark.parametrize(
    "subject", ['"Quill"', '"abbess"', '"Abess Quill"', '"Cultists"', "Quilll"]
)
def test_a_note_nearly_about_an_unmet_actor_does_not_go_out(abbey, subject):
    refusal = abbey.refuses(f'note "she hides the key" about {subject}')
    assert "Abbess Quill" in refusal or "Cultist" in refusal


def test_open_sends_such_a_note_at_once(abbey):
    abbey.run('note "goose feathers" about "Quills" open')
    assert "goose feathers" in told(abbey)


def test_a_typed_name_needs_no_accents(abbey):
    assert abbey.record("damage zoe STR 1").line.value == 'damage "Zoë Quick" STR 1'
