"""A line that names a secret group of one is recorded with its member's name."""

import pytest
from msgspec.structs import replace

from ledger.core.secrets import EVERYONE, GM_ONLY
from projections.audit.decisions import fault_in
from tests.support.memory import Memory


@pytest.mark.parametrize(
    ("system", "sheet", "line"),
    [("no-dice", "AGI 3", "try Band AGI difficulty 1"), ("2d6", "hp 3", "check Band roll 7")],
)
def test_it_verifies_as_it_is_written_now_and_as_release_1_sealed_it(system, sheet, line):
    game = Memory(system, f"actor Fox {sheet}\ngroup Band Fox\n{line}")
    step = game.steps[-1]
    assert ("Band" in step.entry.line.value, step.entry.line.audience) == (False, EVERYONE)
    assert fault_in(step, game) is None
    sealed = replace(step.entry, line=replace(step.entry.line, audience=GM_ONLY))
    assert fault_in(replace(step, entry=sealed), game) is None
    without_group = Memory(system, f"actor Fox {sheet}\nnote x\n{line.replace('Band', 'Fox')}")
    step = without_group.steps[-1]
    sealed = replace(step.entry, line=replace(step.entry.line, audience=GM_ONLY))
    assert "its line" in fault_in(replace(step, entry=sealed), without_group)
