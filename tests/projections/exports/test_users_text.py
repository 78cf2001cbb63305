"""A note's structure survives in every output, and nothing else in it comes alive."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from commands.terminal import render
from ledger.notation.lexer import quote
from projections.exports.recap.session import recap_of, recap_page
from projections.narration.lines import Line
from projections.narration.render.markdown_text import block_quote
from projections.narration.render.users_text import html_block, markdown_lines
from projections.queries.log import log_lines
from projections.visibility import LogFilter
from tests.support.chronicles import html_of, markdown_of
from tests.support.folders import exported_files

PARSER = MarkdownIt("gfm-like")
NOTE = (
    "Ask *her* about [[Mira|the poacher]]:\n- rope\t5 gold\n\t- **thin**\n\t\t1. frayed\n- oil\n\n"
    "Verse\n\tindented <b>x</b> ![a](b)"
)
LISTS = "<ul><li>rope\t5 gold<ul><li><strong>thin</strong><ol><li>frayed</li></ol></li></ul></li>"


@pytest.fixture(scope="module")
def game(new_game):
    text = quote(NOTE)
    return new_game(f"actor Mira player Ana STR 3\nsession\nnote {text}\ndescribe Mira {text}")


def check_structure(html, times):
    html = html.replace("\n", "").replace(' value="1"', "")
    assert html.count(LISTS) == times
    assert html.count("<em>her</em>") >= times
    assert len(re.findall(r"Verse<br( /)?>(\t|\xa0{4})indented &lt;b&gt;x", html)) == times
    assert "<img" not in html


def test_html_has_its_lists_emphasis_and_tabs(game):
    chronicle, handout = html_of(game), exported_files(game, "handouts")["Ana.html"]
    check_structure(chronicle, 3)  # the note, and the description in the story and in the cast
    check_structure(handout, 5)  # and in the recap and on the sheet
    for page in (chronicle, handout):
        assert ">the poacher<" in page
        assert not re.search(r"\[\[Mira|\*her\*", page)


def test_markdown_has_its_lists_emphasis_tabs_and_links(game):
    chronicle, vault = markdown_of(game), exported_files(game, "vault", "public")
    check_structure(PARSER.render(chronicle), 3)
    assert "[[Mira|the poacher]]" in chronicle
    for path in ("Sessions/Session 1.md", "Actors/Mira.md"):
        check_structure(PARSER.render(vault[path]), 1)
        assert "[[../Actors/Mira|the poacher]]" in vault[path]


def test_a_terminal_keeps_its_lines_and_indents(game):
    view = game.view()
    for lines in (recap_page(recap_of(view)).lines, log_lines(view.log(LogFilter()))):
        rows = [row for line in lines for row in render(line)]
        assert not re.search(r"\\u0009|\\n|\t", "".join(rows))
        starts = ("- rope", "- **thin**", "1. frayed", "- oil")
        indents = [next(r.index(s) for r in rows if r.lstrip(" |").startswith(s)) for s in starts]
        assert [each - indents[0] for each in indents] == [0, 4, 8, 0]


def test_no_line_of_a_text_stands_where_the_ledgers_own_do():
    _, *later = render(Line("Note: a\nMira is out.\r\n" + "\t" * 50 + "b\x1bc"))
    assert [row.split()[1:] for row in later] == [["Mira", "is", "out."], ["b\\u001bc"]]
    assert all(row.startswith("  | ") and len(row) <= 80 for row in later)


def test_a_list_keeps_its_own_numbers():
    assert re.findall(r'value="(\d+)"', html_block("3. a\n7. b")) == ["3", "7"]


PIECES = [*"*_~![]()|#\\` <>-+:=a\n\t&", "\n", "- ", "1. ", "\n\n", "  ", "**", "[[a]]", "<b>", "1"]
PIECES += ["http://a.bc", "---", "```", "\x1b"]
HARMLESS = {"p", "ul", "ol", "li", "hr", "br", "em", "strong", "s"}


@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
@example("- " * 200 + "a")
@example("*" * 200 + "a" + "*" * 200)
def test_any_text_keeps_its_letters_and_gives_only_harmless_elements(text):
    markdown = block_quote(markdown_lines(text, lambda _: None))
    parser = MarkdownIt("gfm-like", {"maxNesting": 500})
    written = (
        (html_block(text), {"span", "blockquote"}),
        (parser.render(markdown), {"blockquote"}),
    )
    for html, own in written:
        assert set(re.findall(r"<(\w+)", html)) <= HARMLESS | own
        assert re.sub(r"<.*?>|&\w+;", "", html).count("a") == text.count("a")
        assert "\x1b" not in html
