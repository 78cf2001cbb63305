"""The rules are tested in memory. Nothing here needs the fixtures of the folder above."""

import pytest

from tests.support.game import DUEL
from tests.support.memory import Memory


@pytest.fixture
def _own_settings():
    """In place of a temporary home for each test, which none of these would use."""


@pytest.fixture
def databases():
    pytest.fail("A test that needs Postgres belongs in another folder.")


@pytest.fixture
def new_game():
    return lambda lines="", system="no-dice": Memory(system, lines)


@pytest.fixture
def duel():
    return Memory("no-dice", DUEL)


@pytest.fixture
def field(new_game):
    """A player against a group, in any order of turns. The Spy and Night are not yet known."""
    return new_game("""
        rule turn-order free
        card ward relevant WIL secondary QUI maintainable guards strike
        card darkness relevant PRE maintainable hinders shoot,observe
        card taunt relevant PRE opposing WIL damage spirit
        actor Mira player Ana STR 6 AGI 5 FIT 3 QUI 3 WIL 4 PRE 6 INT 2
        actor Guard x3 STR 6 AGI 3 FIT 3 QUI 3 INT 3 WIL 2 PRE 3
        actor Night environment PRE 4
        actor Spy STR 3 AGI 4 INT 3
        item Mira,Guard mail armor 2
        item Mira,Guard spear strike +2
        hand Mira Guard
    """)
