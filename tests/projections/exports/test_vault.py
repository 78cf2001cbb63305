"""The vault: every link leads to a page, and users' text cannot do more than it should."""

import os
import posixpath
import re
from datetime import date

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ledger.notation.lexer import quote
from projections.exports.file_names import folded
from projections.exports.vault.links import Links, VaultPage
from projections.narration.render.users_text import markdown_line
from tests.support.folders import exported_files, salt_bell
from tests.support.random_play import play_randomly

SEEDS, LINES = (range(25), 120) if os.environ.get("LEDGER_TEST_SOAK") else (range(1), 50)
AWKWARD = (
    *("../up", "a/b", "a:b", "CON", "Index", "Session 1", "Jr.", "a#b^c", "[[x]]", "p|q", "x.md"),
    *("*star*", "%%", "$1 `c`", "<i>", "龍" * 79 + "一", "龍" * 79 + "二", "___", "(Mira)"),
)
HARMLESS = {"text", "wikilink", "softbreak", "hardbreak"}
HARMLESS |= {f"{tag}_{end}" for tag in ("em", "strong", "s") for end in ("open", "close")}


def _wikilink(state, silent):
    """Obsidian's links and embeds. A Markdown link that starts here is found first."""
    found = re.compile(r"(!?)\[\[(.+?)\]\]").match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("embed" if found[1] else "wikilink", "", 0).content = found[2]
    state.pos = found.end() if found else state.pos
    return bool(found)


PARSER = MarkdownIt("gfm-like")
PARSER.inline.ruler.after("image", "wikilink", _wikilink)


def targets_in(markdown):
    """It also checks that nothing but emphasis and links is live."""
    blocks = PARSER.parse(markdown)
    assert not {block.type for block in blocks} & {"html_block", "fence", "code_block"}
    tokens = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in tokens} <= HARMLESS, markdown
    return [token.content.partition("|")[0] for token in tokens if token.type == "wikilink"]


def parts_of(page):
    front, body = page.removeprefix("---\n").split("\n---\n", 1)
    return yaml.safe_load(front), body


def reached(path, target):
    """Only a relative link cannot match a page of another export in the same vault."""
    assert target.startswith(("./", "../")), (path, target)
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), f"{target}.md"))


def check_links(vault):
    assert len(set(map(folded, vault))) == len(vault)
    for path, page in vault.items():
        assert re.fullmatch(r'Index\.md|\w+/[^./\\:*?"<>|#^\[\]][^/\\:*?"<>|#^\[\]]*\.md', path)
        properties, body = parts_of(page)
        targets = targets_in(body) + re.findall(
            r"\[\[(.+?)(?:\||\]\])",
            yaml.dump(properties, allow_unicode=True, width=10_000, default_style='"'),
        )
        assert {reached(path, target) for target in targets} <= vault.keys(), path
    listed = {reached("Index.md", each) for each in targets_in(parts_of(vault["Index.md"])[1])}
    assert listed | {"Index.md"} == vault.keys()


@pytest.fixture(scope="module")
def bell(new_game):
    return salt_bell(new_game)


def test_the_example_has_a_linked_page_for_each_session_actor_and_item(bell):
    vault = exported_files(bell, "vault", "public")
    check_links(vault)
    properties, body = parts_of(vault["Sessions/Session 2.md"])
    assert (properties["date"], properties["title"]) == (date(2024, 9, 13), "The price of a boat")
    assert {"../Actors/Old Tam", "../Sessions/Session 3"} <= set(targets_in(body))
    properties, body = parts_of(vault["Actors/Mira.md"])
    assert (properties["player"], properties["viewer"]) == ("Ana", "public")
    assert {"../Items/cutlass", "../Items/arrows", "../Sessions/Session 1"} <= set(targets_in(body))
    assert "A poacher who knows" in body
    assert "5 body damage from Mira." in body
    assert parts_of(vault["Actors/Wrecker1.md"])[0]["retired"] is True
    assert "../Actors/Odo" in targets_in(vault["Items/Salt Bell.md"].split("## Story")[1])
    assert parts_of(vault["Items/cutlass.md"])[0]["held_by"] == ["[[../Actors/Mira|Mira]]"]


def test_each_viewer_gets_their_own_secrets(bell):
    for viewer, has in (("public", ""), ("Ben", ""), ("Ana", "A"), ("gm", "AG")):
        vault = exported_files(bell, "vault", viewer)
        text = "".join(vault.values())
        assert ("You know that tattoo" in vault["Actors/Vell.md"]) == ("A" in has)
        assert ("You know that tattoo" in text) == ("A" in has)
        assert ("Vell is his brother" in text) == ("melts the bell" in text) == ("G" in has)
        assert ("Actors/Wrecker.md" in vault) == ("G" in has)


def test_one_session_tells_nothing_of_the_next(bell):
    vault = exported_files(bell, "vault", "public", 1)
    check_links(vault)
    assert [path for path in vault if "Session" in path] == ["Sessions/Session 1.md"]
    assert not re.search("Tam|Vell|cutlass", "".join([*vault, *vault.values()]))
    assert "silver 20" in vault["Actors/Mira.md"]


def test_namesakes_keep_their_own_pages_and_what_is_undone_has_none(new_game):
    game = new_game('session\nactor Guard hp 3\ndescribe Guard "The first."', "2d6")
    game.run('retire Guard\nsession\nactor Guard hp 4\ndescribe Guard "The second."')
    game.run('actor Ghost player Ana hp 1\nundo\nnote "By the sea." about Saltmere')
    vault = exported_files(game, "vault", "gm")
    check_links(vault)
    assert "The first." in vault["Actors/Guard.md"]
    assert "The second." in vault["Actors/Guard (2).md"]
    assert "[[../Actors/Guard (2)|" not in vault["Sessions/Session 1.md"]
    assert "[[../Actors/Guard|" not in vault["Sessions/Session 2.md"]
    assert "By the sea." in vault["Topics/Saltmere.md"]
    assert "Ghost" not in "".join(vault.values())


def noted_links(page):
    """Return the targets of each link that a note labels `it`."""
    return re.findall(r"\[\[\.\./([^|]+)\|it\]\]", page)


@pytest.mark.parametrize("first", [0, 1])
def test_a_link_takes_the_page_that_is_spelled_exactly_so(new_game, first):
    lines = ["actor Lantern player Bo hp 3", "item Mira lantern"]
    game = new_game(f"actor Mira player Ana hp 3\n{lines[first]}\n{lines[1 - first]}", "2d6")
    game.run('session\nnote "[[Lantern|it]] [[lantern|it]] [[Items/lantern|it]] [[MIRA|it]]"')
    check_links(vault := exported_files(game, "vault", "public"))
    folders = [each.split("/")[0] for each in noted_links(vault["Sessions/Session 1.md"])]
    assert folders == ["Actors", "Items", "Items", "Actors"]


@pytest.mark.parametrize("session", [None, 1, 2])
def test_a_link_follows_a_rename_between_sessions(new_game, session):
    note = 'session\nnote "[[Vell|it]]"\ndamage {} 1\nend session'
    game = new_game('actor Vell hp 9\nshow Vell\nsession\nnote "[[Vell|it]]"\nend session', "2d6")
    game.run("rename Vell Morrow\n" + note.format("Morrow"))
    game.run("actor Vell hp 9\nshow Vell\n" + note.format("Vell"))
    check_links(vault := exported_files(game, "vault", "public", session))
    wanted = {1: "Actors/Morrow", 2: "Actors/Morrow", 3: "Actors/Vell"}
    for number in [session] if session else wanted:
        assert noted_links(vault[f"Sessions/Session {number}.md"]) == [wanted[number]]


def test_a_link_does_not_give_away_a_name_that_the_players_never_knew(new_game):
    game = new_game("actor Vell hp 9\nrename Vell Stranger\nshow Stranger\nsession", "2d6")
    game.run('note "[[Vell|it]]"')
    for viewer, links in (("public", []), ("gm", ["Actors/Stranger"])):
        assert noted_links(exported_files(game, "vault", viewer)["Sessions/Session 1.md"]) == links


@pytest.mark.parametrize("system", ["no-dice", "2d6"])
@pytest.mark.parametrize("seed", SEEDS)
def test_every_link_leads_to_a_page_whatever_the_names(new_game, system, seed):
    game = play_randomly(new_game(system=system), seed, LINES)
    sheet = "STR 1" if system == "no-dice" else "hp 1"
    for name in AWKWARD:
        text = quote(f"**[[{name}]]** ![[{name}]] [[{name}]](x) [[no {name}]]")
        name = quote(name)
        game.run(f"actor {name} player Ana {sheet}\nitem {name} {name}\nnote {text} about {name}")
    game.run('session "[[Nowhere]] <b>"\nscene "[[a/b]] [[Nowhere]]"\nnote "and so on"')
    for viewer in ("public", "gm"):
        check_links(vault := exported_files(game, "vault", viewer))
        assert len(vault) > 2 * len(AWKWARD)


@pytest.fixture(scope="module")
def prose():
    links = Links()
    for name in ("Vell", "Captain Harl", "a|b"):
        links.add("Actors", name)
    page = VaultPage("Sessions", "Session 1", "Session 1")
    return lambda text: markdown_line(text, lambda typed: links.resolve(typed, page, 1))


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("**Vell** and [[Captain Harl]]", "**Vell** and [[../Actors/Captain Harl|Captain Harl]]"),
        ("_one_ *two* ***three*** ~~four~~", "_one_ *two* ***three*** ~~four~~"),
        ("**ask *him* now**", "**ask *him* now**"),
        ("*[[vell|the chief]]*", "*[[../Actors/Vell|the chief]]*"),
        ("[[Vell#Past]] [[a|b]]", "[[../Actors/Vell|Vell]] [[../Actors/a b|a b]]"),
        ("[[Vell|<b>]]", "[[../Actors/Vell|Vell]]"),
        ("[[Nobody]]", r"\[\[Nobody\]\]"),
        ("![[Vell]]", r"!\[\[Vell\]\]"),
        ("[[Vell]](javascript:x)", r"[[../Actors/Vell|Vell]]\(javascript\:x)"),
        ("**<script>**", r"**\<script\>**"),
        ("2 * 3 * 4, snake_case_name", r"2 \* 3 \* 4, snake\_case\_name"),
        (r"\*not this\*", r"\*not this\*"),
    ],
)
def test_emphasis_and_links_to_pages_work_and_all_else_stays_text(prose, typed, written):
    assert prose(typed) == written


PIECES = [*"*_~![]()|#\\` <>-:a", "**", "~~", "[[", "]]", "[[Vell]]", "<b>", "http://a.bc", "1."]


@example("~~~~*~~~~")
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_text_gives_more_than_emphasis_and_links_to_pages(prose, text):
    line = prose(text)
    assert set(targets_in(line)) <= {"../Actors/Vell", "../Actors/a b"}
    assert {block.type for block in PARSER.parse(line)} <= {
        *("paragraph_open", "inline", "paragraph_close")
    }
