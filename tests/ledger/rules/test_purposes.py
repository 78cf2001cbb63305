"""What an Action is after (H4)."""

import pytest

from ledger import RefusedError


@pytest.fixture
def court(new_game):
    return new_game("""
        rule turn-order free
        actor Isolde player Ana PRE 6 AGI 3
        actor Brann player Bo PRE 3
        actor Voss WIL 2 PRE 3
        actor Spy PRE 3
        hide Spy
        hand Isolde Brann Voss Spy
    """)


def told(game, viewer):
    return " ".join(game.log(viewer, last=1)[-1]["text"])


def test_h4_a_purpose_lies_face_down_and_turns_up_with_its_card(court):
    court.run("play Isolde persuade 4 at Voss for a pardon")
    assert 'for "a pardon"' in told(court, "Ana")
    assert not any("pardon" in told(court, viewer) for viewer in ("public", "Bo", "gm"))
    court.run("pass all\nreveal")
    assert 'at Voss, for "a pardon"' in told(court, "public")
    court.run("resolve")
    assert 'Isolde persuades Voss (4 - 2 = 2): "a pardon".' in told(court, "public")


@pytest.mark.parametrize(("hers", "joint"), [("", "mercy"), ("for time", "time")])
def test_h4_a_joint_action_has_the_first_purpose_in_seat_order(court, hers, joint):
    court.run("play Brann persuade 1 helping Isolde for mercy")
    court.run(f"play Isolde persuade 4 at Voss {hers}").round()
    assert [event["outcome"]["purpose"] for event in court.events("ActionResolved")] == [joint]


def test_each_card_of_a_play_has_its_own_purpose(court):
    court.run('play Isolde move 1 for "the door" and sneak 1 for silence')
    assert [play["purpose"] for play in court.sheet("Isolde")["plays"]] == ["the door", "silence"]


@pytest.mark.parametrize("rest", ["and sneak 1", "at Voss", "with a bow", "maintain"])
def test_a_purpose_without_quotes_swallows_no_clause(court, rest):
    with pytest.raises(RefusedError, match="Put the purpose in quotes"):
        court.run(f"play Isolde move 1 for the door {rest}")


def test_h17_a_purpose_names_no_concealed_actor_but_its_own(court):
    with pytest.raises(RefusedError, match="Spy is concealed"):
        court.run('play Voss persuade 1 at Isolde for "shielding the Spy"')
    court.run('play Spy persuade 1 at Voss for "the Spy\'s fee"')
    assert court.sheet("Spy")["plays"][0]["purpose"] == "the Spy's fee"
