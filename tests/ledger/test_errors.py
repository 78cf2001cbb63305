"""A program can name every error that it may meet."""

import pkgutil
import re
from importlib import import_module

import ledger
import projections
from tests.support.game import ROOT


def descendants(error):
    return {error}.union(*map(descendants, error.__subclasses__()))


def test_every_error_is_exported_and_in_the_manual_or_the_manual_says_that_it_is_not():
    for package in (ledger, projections):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    errors = {
        error.__name__: error
        for error in descendants(ledger.LedgerError)
        if error.__module__.startswith(("ledger.", "projections."))
    }
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8").partition("### Errors")[2]
    rows = re.findall(r"^\| `(\w+)` \| `(\w+)` \| `([\w-]+)` \| (\d) \|", manual, re.MULTILINE)
    exported = [getattr(ledger, name) for name in ledger.__all__ if name in errors]
    assert sorted(rows) == sorted(
        (each.__name__, each.__base__.__name__, each.kind, str(each.exit_status))
        for each in exported
    )
    internal = re.findall(r"`(\w+Error)`", manual.partition("are not exported")[2])
    assert errors.keys() - set(ledger.__all__) == set(internal)
    assert {error.kind for error in errors.values()} == {error.kind for error in exported}
