"""The edges of what an archive's states may hold."""

import pytest

from ledger.archive.screening import DEPTH, UnfitError, check_state
from ledger.limits import ENTRY_NUMBER
from ledger.store.chain import canonical


def screen(value):
    check_state(state := {"member": value}, canonical(state))


@pytest.mark.parametrize("wrap", [lambda inner: [inner], lambda inner: {"a": inner, "b": "]}"}])
def test_a_state_may_be_as_deep_as_the_limit_and_no_deeper(wrap):
    value = 1
    for _ in range(DEPTH - 1):
        value = wrap(value)
    screen(value)
    with pytest.raises(UnfitError, match="nested too deeply"):
        screen(wrap(value))


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("place", [lambda n: n, lambda n: [n], lambda n: ["first", n]])
def test_a_number_may_be_as_large_as_the_limit_and_no_larger(place, sign):
    screen(place(sign * ENTRY_NUMBER))
    with pytest.raises(UnfitError, match="too large"):
        screen(place(sign * (ENTRY_NUMBER + 1)))
