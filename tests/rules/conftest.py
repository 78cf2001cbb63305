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
