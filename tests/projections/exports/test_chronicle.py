"""What both chronicles tell: the corrected story, for one viewer, of the part asked for."""

import re
from collections import Counter

import pytest

from ledger import RefusedError
from ledger.core.actor import Pool
from ledger.core.values import Ref
from projections.exports.chronicle.span import Span
from projections.exports.chronicle.teller import chronicle_of, html_chunks, markdown_chunks
from projections.exports.chronicle.trends import MOST_MOMENTS, MOST_SERIES, Reading, Trend
from projections.narration.document import Board, Charts
from projections.progress import no_progress
from tests.support.chronicles import SAGA, html_of, markdown_of
from tests.support.random_play import play_randomly

CAST = """
    actor Mira player Ana STR 4 AGI 5 FIT 2 INT 3
    actor Brute STR 9 AGI 3 FIT 4
    item Mira charm armor 1 secret
"""


@pytest.fixture(scope="module")
def saga(new_game):
    return new_game(SAGA)


def blocks_of(game, kind, viewer="public"):
    blocks = chronicle_of(Span(game.view(viewer), None), no_progress, illustrated=True).blocks
    return [block for block in blocks if isinstance(block, kind)]


@pytest.mark.parametrize("export", [markdown_of, html_of])
def test_a_file_names_its_viewer_and_holds_what_they_may_see(saga, export):
    assert "Viewer: Ana." in export(saga, "ana")
    assert "paid by the Duke" in export(saga, "gm")
    assert "paid by the Duke" not in export(saga, "Ana")


def test_what_was_undone_is_left_out_and_the_undo_is_marked(saga):
    text = markdown_of(saga)
    assert "falling shelf" not in text
    assert "put back as it stood after entry 38**\n>\n> that was the other aisle" in text


def test_a_dispute_outlasts_an_undo_but_does_not_mark_the_round_that_took_its_address(new_game):
    game = new_game(CAST + 'hand Mira Brute\ndispute 1.1.1 "too soon"\nundo to 4\nhand Brute Mira')
    text = markdown_of(game.run("pass all"))
    assert "too soon" in text
    assert text.count("Hand begins") == text.count("with Brute and Mira") == 1
    assert "about this Round" not in text


def test_one_session_holds_only_itself_and_its_later_corrections(new_game):
    game = new_game(
        CAST
        + """
        session One
        damage Mira body 2
        session Two
        note "of the second"
        heal Mira body 1 for miscounted amends 6
        note "only for the GM" secret amends 6
        dispute 6 "it was 1"
        """
    )
    first, second = markdown_of(game, session=1), markdown_of(game, session=2)
    story, later = first.split("## Later corrections")
    assert "This is entry 6, amended by entry 9." in story
    assert "raised in entry 11, and is still open." in story
    assert "miscounted" in later
    assert "it was 1" in later
    assert not re.search("Two|of the second|entry 10", first)
    assert not re.search("One|takes 2", second)
    assert "FIT 0/2" in later  # the cast is as that session left it


def test_a_hand_that_outlasts_its_session_is_taken_up_again(new_game):
    game = new_game(CAST + "sequence Mira Brute\nplay Mira move AGI 3\nreveal\nsession\nresolve")
    assert "move AGI 3, face up" in markdown_of(game, session=1)
    second = markdown_of(game, session=2)
    assert "### Sequence 1.1, continued" in second
    assert "| 3 | Mira | move | AGI 3 |" in second


@pytest.mark.parametrize("chunks", [markdown_chunks, html_chunks])
@pytest.mark.parametrize("session", [0, 2, 10**30])
def test_an_unknown_or_undone_session_is_refused_before_any_output(new_game, chunks, session):
    view = new_game("session\nsession\nundo").view()
    with pytest.raises(RefusedError, match=f"There is no session {session}: the latest is 1"):
        chunks(view, session, no_progress)


@pytest.mark.parametrize("chunks", [markdown_chunks, html_chunks])
def test_it_reports_progress_and_ignores_what_is_recorded_meanwhile(new_game, chunks):
    game, reports = new_game("\n".join(f"note n{n}" for n in range(450))), []

    def record_meanwhile(*report):
        if not reports:
            game.run("undo to 5\nsession Late")
        reports.append(report)

    text = "".join(chunks(game.view(), None, record_meanwhile))
    assert reports == [(200, 451), (400, 451), (451, 451)]
    assert "n449" in text
    assert "Late" not in text


def test_boards_follow_the_pools_and_give_players_only_the_damage_of_the_gms_actors(saga):
    boards = blocks_of(saga, Board)[:4]
    labels = ["At the start", "After Round 1", "After Round 2", "At the end"]
    assert [board.label for board in boards] == labels
    mira, _, brute = boards[2].actors
    assert (mira.pools[1].stat, mira.pools[1].pool) == ("AGI", Pool(6, 2, 2, 2, 0))
    assert (brute.pools, brute.damage_taken) == (None, 4)
    assert blocks_of(saga, Board, "gm")[2].actors[2].pools[0].pool == Pool(12, 0, 0, 12, 0)


def test_charts_follow_the_standing_story(saga):
    campaign = blocks_of(saga, Charts)[-1]
    assert {series.name for series in campaign.pools} == {"Mira", "Ilsa"}
    totals = {series.name: series.values[-1] for series in campaign.damage}
    assert totals == {"Ilsa": 7, "Mira": 1, "Brute": 4, "Looter1": 3, "Looter2": 3}


def test_a_chart_of_any_length_stays_small_and_keeps_its_totals():
    trend = Trend({"hero": Reading("Hero", True, Pool(9, 9, 0, 0, 0))})
    for n in range(1, 2001):
        hero = Reading("Hero", True, Pool(9, n % 9, 0, 9 - n % 9, 0))
        changed = {"hero": hero, f"{n}": Reading(f"Foe{n}", False, None)}
        changed |= {f"{n - 1}": None} if n > 1 else {}
        damage = Counter({Ref("hero", "Hero"): 1, Ref(f"{n}", f"Foe{n}"): 500 if n == 7 else 1})
        trend.add(f"Entry {n}", changed, damage)
    charts = trend.charts()
    assert len(charts.moments) <= MOST_MOMENTS + 1
    for label, pool, taken in list(
        zip(charts.moments, charts.pools[0].values, charts.damage[0].values, strict=True)
    )[1:]:
        assert (label, pool.available) == (f"Entry {taken}", taken % 9)
    assert charts.moments[-1] == "Entry 2000"
    assert (len(charts.damage), charts.damage[1].name) == (MOST_SERIES, "Foe7")


TWINS = {
    "a face-down bid": (
        "hand Mira Brute\nplay Mira {}",
        "dodge AGI 1",
        "move AGI 2 and sneak AGI 3",
    ),
    "a withdrawn bid": ("hand Mira Brute\nplay Mira move AGI {}\nwithdraw Mira\npass all", 1, 5),
    "a hidden card": (
        "activate Mira {} hidden\nhand Mira Brute\npass all\ndamage Mira body 1",
        "charm",
        "observe INT 3",
    ),
    "the GM's sheet": ("set Brute FIT {}\nhand Mira Brute\ndamage Brute body 3\npass all", 1, 9),
    "unknown Actors": (
        "session\nactor Spy x{} FIT 3\ndamage Spy body 1\ndamage Mira body 1",
        2,
        20,
    ),
    "hidden scenery": (
        "actor Fog environment INT 2\nactor Mist environment INT 2\n"
        "try Fog climb at Mist difficulty 1\n"
        "activate {} observe INT 1 hidden\nhand Mira Brute\npass all",
        "Fog",
        "Mist",
    ),
    "a secret amendment": ("note oops secret amends {}", 2, 3),
    "a secret try": ("try {} move difficulty 1 secret\ndispute 5 what", "Mira", "Brute"),
}


@pytest.mark.parametrize("secret", TWINS)
def test_twins_that_differ_in_a_secret_give_the_same_files(new_game, secret):
    lines, *secrets = TWINS[secret]
    twins = [new_game(CAST + "actor Tomas player Bo STR 3\n" + lines.format(s)) for s in secrets]

    def files(viewer):
        return [
            re.sub("[0-9a-f]{32,}", "", markdown_of(game, viewer) + html_of(game, viewer))
            for game in twins
        ]

    for viewer in ("public", "Bo"):
        assert len(set(files(viewer))) == 1
    if secret != "a withdrawn bid":  # which no chronicle tells
        assert len(set(files("all"))) == 2


@pytest.mark.parametrize("system", ["no-dice", "2d6"])
def test_random_campaigns_give_pages_whose_links_all_lead_somewhere(new_game, system):
    game = play_randomly(new_game(system=system), seed=11, lines=250)
    for viewer, session in [
        ("all", None),
        ("public", None),
        ("Ana", game.table.session),
        ("gm", 1),
    ]:
        page = html_of(game, viewer, session)
        ids = re.findall(r' id="([^"]+)"', page)
        assert len(ids) == len(set(ids))
        assert set(re.findall(r' href="#([^"]+)"', page)) <= set(ids)
        unfolded = re.sub("</?(details|summary)>", "", markdown_of(game, viewer, session))
        assert not re.search(r"(?<!\\)<|\x1b", unfolded)
