"""A table's own cards, spells and house rules."""

import pytest

from ledger import MalformedError


@pytest.fixture
def library(new_game):
    return new_game("""
        rule turn-order free
        card blast relevant WIL opposing AGI ability area damage body
        card mend relevant KNO heals body
        card burn relevant STR opposing AGI maintainable damage body
        actor Ilsa player Ana AGI 3 FIT 4 KNO 5 WIL 8
        actor Looter x2 STR 8 AGI 2 FIT 5
        actor Fire environment STR 4
        ability Ilsa blast 5
        item Looter2 mail armor 1
        activate Looter2 mail
        hand Ilsa Looter
    """)


def test_an_area_card_has_an_outcome_score_for_each_target(library):
    library.round("play Ilsa blast WIL 5 at Looter")
    assert [library.pool(f"Looter{n}", "FIT")[3] for n in (1, 2)] == [3, 2]
    assert library.pool("Ilsa", "WIL") == (3, 0, 5, 0)


def test_a_fire_burns_each_round_until_it_is_dropped(library):
    library.run("activate Fire burn STR 4 at Ilsa")
    burns = [library.round("play Looter1 block STR 1").pool("Ilsa", "FIT")[3] for _ in range(2)]
    library.run("drop Fire burn").round("play Looter1 block STR 1")
    assert [*burns, library.pool("Ilsa", "FIT")[3]] == [1, 2, 2]
    assert library.run("pass all").pool("Fire", "STR") == (4, 0, 0, 0)


def test_a_healing_card_heals_its_target_or_else_its_owner(library):
    library.run("damage Ilsa,Looter1 body 4").round("play Ilsa mend KNO 3 at Looter1")
    library.round("play Ilsa mend KNO 2")
    assert (library.pool("Looter1", "FIT")[3], library.pool("Ilsa", "FIT")[3]) == (1, 2)


def test_healing_cannot_reach_damage_of_its_own_phase(library):
    library.round("play Ilsa mend KNO 5", "play Looter1 strike STR 5 at Ilsa")
    assert library.pool("Ilsa", "FIT")[3] == 2


def test_a_change_holds_from_then_on_and_earlier_outcomes_stand(library):
    library.round("play Ilsa blast WIL 4 at Looter1")
    first = library.events("ActionResolved")
    library.run("card blast relevant WIL opposing FIT ability damage body\nrule damage ruled")
    library.round("play Ilsa blast WIL 4 at Looter2")
    assert library.outcome("Ilsa", "blast") == 4 - 5 - 1
    assert library.events("ActionResolved")[:1] == first


def test_a_card_takes_every_trait_in_any_order(library):
    library.run(
        "card Hex countered-by observe hinders shoot,hex guards strike heals mind damage spirit "
        "area maintainable companion ability opposing wil secondary qui relevant presence"
    )
    assert library.log(last=1)[0]["line"] == (
        "card Hex relevant PRE secondary QUI opposing WIL ability companion maintainable area "
        "damage spirit heals mind guards strike hinders shoot,Hex countered-by observe"
    )


def test_a_card_that_makes_no_sense_is_refused(library):
    library.refuses("card hex opposing WIL", error=MalformedError)
    library.refuses("card hex relevant WIL secondary WIL", "H8")
    library.refuses("card pause relevant WIL", "S3")
    assert "Did you mean strike?" in library.refuses("card hex relevant WIL guards stirke")
    assert "is a Stat" in library.refuses("card Agility relevant AGI")
    library.refuses("rule ties whoever", error=MalformedError)
