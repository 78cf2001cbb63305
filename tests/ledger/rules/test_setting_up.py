"""`hand again`, several items at once, and numbers that could be read two ways."""

import pytest

from ledger.errors import AmbiguousError, MalformedError
from tests.support.memory import Memory


@pytest.fixture
def camp():
    lines = """
        card blast relevant WIL ability
        actor Odo player Bo STR 7 AGI 7
        actor Guard x2 STR 3
        actor Rat AGI 1
        item Odo axe strike +2
        item Odo mail armor 2
        item Odo rope climb +2
        item Odo dirk strike +1 secret
        item Odo bow shoot +1
        break Odo bow
        item Guard spear strike +1
        item Guard2 helm armor 1
    """
    return Memory("no-dice", lines)


def test_hand_again_seats_those_who_sat_at_the_end(camp):
    assert "Name the seats" in camp.refuses("hand again", "H1")
    camp.run("hand Guard Odo\njoin Rat\nleave Guard1")
    camp.run("end hand\nsession\nrename Rat Ratty")
    assert camp.decide("hand again").line.value == "hand Guard2 Odo Ratty"
    camp.run("retire Guard2")
    assert camp.record("sequence again Guard1").line.value == "sequence Odo Ratty Guard1"
    camp.run("leave Odo Ratty Guard1")
    assert camp.decide("hand again").line.value == "hand Odo Ratty Guard1"


def test_hand_again_names_a_concealed_seat_to_the_gm_alone(camp):
    camp.run("hide Rat\nhand Odo Guard1 Rat\nend hand")
    rat = camp.table.named("Rat").id
    assert rat not in camp.table.seen_by("Bo").last_seats
    assert camp.record("hand again").line.value == "hand Odo Guard1 Rat"
    assert "Rat" not in str(camp.log("Bo"))
    assert camp.decide("pass").line.value == "pass Odo"


def test_an_actor_called_again_keeps_its_name(camp):
    camp.run("hand Odo Guard\nend hand\nrename Rat again")
    assert camp.record("hand again Odo").line.value == "hand again Odo"
    assert [actor.name for actor in camp.table.seated()] == ["again", "Odo"]


@pytest.mark.parametrize("typed", ["axe,mail", "axe, mail", "axe mail", '"axe, mail"', "ax , ma"])
def test_several_items_are_activated_at_once(camp, typed):
    assert camp.record(f"activate Odo {typed}").line.value == "activate Odo axe,mail"
    assert camp.active("Odo", "public") == ["axe", "mail"]


def test_a_list_of_items_is_all_or_nothing_and_shares_its_face(camp):
    camp.run("activate Odo mail,dirk hidden")
    assert (camp.active("Odo", "Bo"), camp.active("Odo", "gm")) == (["mail", "dirk"], [])
    camp.refuses("activate Odo axe,mail", "H5", author="Bo")
    camp.refuses("activate Odo axe,axe", error=MalformedError)


def test_an_item_with_a_comma_is_one_item(camp):
    camp.run('item Odo "axe,mail"\nactivate Odo axe,mail')
    assert camp.active("Odo") == ["axe,mail"]
    assert camp.decide('activate Odo rope,"axe"').line.value == "activate Odo rope,axe"


def test_gear_is_each_actors_open_and_whole_armor_and_weapons(camp):
    camp.run("activate Odo axe")
    assert camp.record("activate Odo,Guard,Rat gear").line.value == "activate Odo,Guard,Rat gear"
    active = [camp.active(name) for name in ("Odo", "Guard1", "Guard2", "Rat")]
    assert active == [["axe", "mail"], ["spear"], ["spear", "helm"], []]
    assert "Name the item" in camp.refuses("activate Odo gear", "H5")


def test_gear_comes_too_late_after_a_play(camp):
    camp.run("hand Odo Guard")
    assert camp.decide("activate gear", author="Bo").line.value == "activate Odo gear"
    camp.run("pass").refuses("activate Odo gear", "H2")


@pytest.mark.parametrize("name", ["gear", "gearbox"])
def test_an_item_called_gear_wins(camp, name):
    camp.run(f"item Odo {name}").record("activate Odo gear")
    assert camp.active("Odo") == [name]


@pytest.mark.parametrize("typed", ["AGI +1", "+1 agility"])
def test_a_signed_stat_is_refused_with_both_readings(camp, typed):
    assert "AGI 1, or raise it from 7 to 8" in camp.refuses(
        f"set Odo {typed}", error=AmbiguousError
    )
    assert "give 5" in camp.refuses("set Odo AGI -2", error=MalformedError)
    assert camp.decide("set Odo FIT +1").line.value == "set Odo FIT 1"  # both readings agree


def test_a_signed_level_is_refused_with_both_readings(camp):
    camp.run("ability Odo blast +2")
    assert "from 2 to 3" in camp.refuses("ability Odo blast +1", error=AmbiguousError)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("item Odo belt STR +2", "For the card, write strike"),
        ("item Odo vest arm 2", "`armor 2` or `arm +2`"),
        ("actor Elk player STR3 AGI2", '"STR3"'),
        ("actor STR3 AGI2", '"STR3"'),
        ("actor environment FIT 3", '"environment"'),
        ("ruling strike damage +2", "no sign"),
        ("ruling strike difficulty +2", "no sign"),
    ],
)
def test_a_likely_slip_is_refused_with_the_way_out(camp, typed, said):
    camp.run("hand Odo Guard\nplay strike 1 at Guard1\npass all\nreveal")
    assert said in camp.refuses(typed)
