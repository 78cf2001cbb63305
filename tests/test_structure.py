"""What import-linter's contracts cannot say."""

import ast
from graphlib import TopologicalSorter

import grimp

from tests.support.game import ROOT


def test_no_module_imports_itself_by_any_way_round():
    """Imports inside functions count too. `prepare` raises, and names the circle."""
    graph = grimp.build_graph("ledger", "projections", "commands", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "ledger.store.migrate" in imports["ledger.store.connect"]
    TopologicalSorter(imports).prepare()


def test_no_command_reaches_the_unfiltered_history_of_the_ledger_that_it_holds():
    paths = list((ROOT / "commands").rglob("*.py"))
    assert paths
    for path in paths:
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        used = [ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)]
        assert not [name for name in used if name.endswith((".history", ".db.execute"))], path
