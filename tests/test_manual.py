"""The manual's examples are run, and the manual is held to what the program has."""

import re
import shutil

import pytest
from markdown_it import MarkdownIt

from commands.cli.index import COMMANDS
from ledger.games import all_games, game_of
from tests.support.game import EXAMPLES, ROOT

pytestmark = pytest.mark.long

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def examples_in(page):
    fences = (token for token in MarkdownIt().parse(read(page)) if token.type == "fence")
    return [(f.info, f.content) for f in fences if f.info in ("console", "ledger", "python")]


def run_console(cli, block):
    """Each command succeeds, and prints the lines under it in that order; `...` is anything."""
    assert block.startswith("$ "), block
    for command, *shown in map(str.splitlines, re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]):
        assert command.startswith("ledger "), command
        result = cli(command.removeprefix("ledger "))
        parts = [" ".join(part.split()) for line in shown for part in line.split("...")]
        rest = " ".join((result.out + result.err).split())
        for part in parts:
            assert part in rest, f"{command} does not print {part!r}:\n{result.out}"
            rest = rest[rest.index(part) + len(part) :]


@pytest.mark.parametrize("page", [*filter(examples_in, PAGES)], ids=lambda page: page.name)
def test_the_examples_run(cli, page, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for kind, block in examples_in(page):
        if kind == "console":
            run_console(cli, block)
        elif kind == "ledger":
            cli.lines(block)
        else:
            exec(block, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_every_page_command_and_verb_is_in_the_manual():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in read(PAGES[0])] == []
    commands = read(ROOT / "docs/commands.md")
    notation = read(ROOT / "docs/notation.md")
    assert [name for name in COMMANDS if not re.search(rf"`{name}\b", commands)] == []
    verbs = {name for game in all_games() for name in game.verbs}
    assert [name for name in verbs if not re.search(rf"(`|^){name}\b", notation, re.M)] == []


def test_every_rule_that_is_cited_is_in_the_manual_and_has_a_test():
    rules = "".join(map(read, (ROOT / "docs").glob("*-rules.md")))
    documented = set(re.findall(r"^### ([A-Z]\d+) ", rules, re.MULTILINE))
    source = "".join(map(read, (ROOT / "ledger").rglob("*.py")))
    tests = "".join(map(read, (ROOT / "tests/ledger/rules").glob("*.py")))
    assert set(re.findall(r'"([PAHRDSCEG]\d\d?)"', source)) <= documented
    assert {rule.upper() for rule in re.findall(r"def test_([a-z]\d+)_", tests)} == documented


# The moments of a game, each following on from the last. An example has to suit one of them.
MOMENTS = {
    "no-dice": [
        """
        session
        card blast relevant WIL ability
        actor Mira player Ana STR 3 AGI 5 FIT 3
        actor Guard x3 STR 3 AGI 1
        actor Wall environment FIT 7
        item Mira rope
        item Guard mail armor 2
        damage Mira STR 1
        spend Mira FIT 1
        gain Mira gold 9
        clock "The alarm" 4
        condition Mira stunned
        """,
        "heal Mira STR 1 \n activate Guard mail \n hand Mira Guard1 Guard2",
        "join Guard3 \n play Mira strike STR 3 at Guard1 \n pass all",
        "reveal \n break Mira rope",
        "resolve \n dispute 1.1.1 why \n end hand \n sequence Mira Guard \n play Mira move AGI 1",
        "undo",
        "ally Guard1 \n end sequence \n kill Guard2 \n sequence Mira \n hand Guard1 Guard3",
    ],
    "2d6": [
        "actor Sasha stealth +3 agility +2 hp 12 \n actor Guard x2 melee +1 perception +3",
        "session \n damage Sasha hp 2",
        "combat Sasha vs Guard1 roll 9 2 \n set Guard1 hp 1",
        "damage Guard1 1",
        "end combat",
    ],
}


@pytest.mark.parametrize("system", MOMENTS)
def test_each_verbs_help_example_is_well_formed(cli, system):
    first, game = all_games()[0], game_of(system)
    # The help shows a verb that the games share with the first game's example.
    shown = {verb.example for verb in game.verbs.values()}
    if game is not first:
        shown -= {verb.example for verb in first.verbs.values()}
    refused = dict.fromkeys(shown, "")
    assert refused
    cli(f"new Examples --system {system}")
    for lines in MOMENTS[system]:
        cli.lines(lines, "--as", "all")
        tried = {
            example: cli.lines(example, "--check", "--as", "all", status=None)
            for example in refused
        }
        refused = {example: result.err for example, result in tried.items() if result.status}
    assert refused == {}
