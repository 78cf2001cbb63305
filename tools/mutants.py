"""`make mutants`: change the rules in every small way, and count the changes that a test notices.

mutmut makes the mutants and runs the tests. This leaves out those that only change a message.
"""

import argparse
import ast
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import ndiff
from pathlib import Path

from mutmut.__main__ import cli, create_mutants
from mutmut.configuration import config
from mutmut.mutation.data import SourceFileMutationData
from mutmut.stats import status_by_exit_code
from mutmut.utils.file_utils import copy_src_dir, walk_mutatable_files

from tools.messages import differ_only_in_words

REQUIRED_PERCENT = 95
LOG = Path("mutants/mutmut.log")
CAUGHT = ("killed", "timeout")
SURVIVED = ("survived", "no tests")


@dataclass(frozen=True)
class Mutant:
    name: str
    path: Path
    line: int
    original: ast.FunctionDef
    changed: ast.FunctionDef

    def difference(self) -> list[str]:
        """Less the function's name, which mutmut changes too."""
        before = ast.unparse(self.original).splitlines()
        after = ast.unparse(self.changed).replace(self.changed.name, self.original.name, 1)
        lines = ndiff(before, after.splitlines())
        return [f"  {line[0]} {line[1:].strip()}" for line in lines if line[0] in "+-"]


@contextmanager
def _output_to_log() -> Iterator[None]:
    """mutmut prints a line for every mutant, and goes round `sys.stdout` to do it."""
    sys.stdout.flush()
    terminal = os.dup(1)
    with LOG.open("ab") as log:
        os.dup2(log.fileno(), 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(terminal, 1)
        os.close(terminal)


def _results(path: Path) -> SourceFileMutationData:
    results = SourceFileMutationData(path=path)
    results.load()
    return results


def _mutants_of(path: Path) -> Iterator[Mutant]:
    module = ast.parse((config().mutants_dir / path).read_text(encoding="utf-8"))
    functions = {node.name: node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)}
    for name, span in _results(path).source_span_by_key.items():
        function = name.rpartition(".")[2]
        original = functions[f"{function.rpartition('_')[0]}_orig"]
        yield Mutant(name, path, span.start_line, original, functions[function])


def _generate(files: list[str], children: int) -> list[Mutant]:
    settings = config()
    settings.only_mutate = files or settings.only_mutate
    # A file that has moved would otherwise drop out of the count unnoticed.
    if missing := [each for each in settings.only_mutate if not any(Path().glob(each))]:
        sys.exit(f"There is nothing to mutate at {', '.join(missing)}.")
    shutil.rmtree(settings.mutants_dir, ignore_errors=True)  # every figure is of one whole run
    settings.mutants_dir.mkdir()
    copy_src_dir()
    with _output_to_log():
        create_mutants(children)
    return [mutant for path in sorted(walk_mutatable_files()) for mutant in _mutants_of(path)]


def _run(mutants: list[Mutant], children: int) -> dict[str, str]:
    """Each one's status, by its name."""
    print(f"Testing {len(mutants):,} mutants. mutmut's progress and errors go to {LOG}.")
    arguments = ["run", f"--max-children={children}", *(mutant.name for mutant in mutants)]
    with _output_to_log():
        cli(arguments, standalone_mode=False)
    return {
        name: status_by_exit_code[code]
        for path in walk_mutatable_files()
        for name, code in _results(path).exit_code_by_key.items()
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="make mutants", description=__doc__)
    parser.add_argument("files", nargs="*", help="mutate these, and not all of the rules")
    parser.add_argument("--children", type=int, default=os.cpu_count() or 1, help="run at once")
    options = parser.parse_args()

    mutants = _generate(options.files, options.children)
    counted = [each for each in mutants if not differ_only_in_words(each.original, each.changed)]
    if not counted:
        sys.exit("mutmut finds nothing to change there.")
    status = _run(counted, options.children)
    if undecided := [each.name for each in counted if status[each.name] not in CAUGHT + SURVIVED]:
        sys.exit(f"{len(undecided):,} mutants have no verdict, such as {undecided[0]}.")

    survivors = [each for each in counted if status[each.name] in SURVIVED]
    for each in survivors:
        print(f"{each.path}:{each.line}: {each.name}", *each.difference(), sep="\n")
    caught = len(counted) - len(survivors)
    timeouts = sum(status[each.name] == "timeout" for each in counted)
    print(
        f"\n{len(mutants):,} mutants, of which {len(mutants) - len(counted):,} only change a "
        f"message.\nOf the other {len(counted):,}, {caught:,} were caught ({timeouts} by a "
        f"timeout) and {len(survivors):,} survived.\n"
        f"{caught / len(counted):.1%} caught; {REQUIRED_PERCENT}% is required."
    )
    return 0 if 100 * caught >= REQUIRED_PERCENT * len(counted) else 1


if __name__ == "__main__":
    sys.exit(main())
