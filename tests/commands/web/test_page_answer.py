"""What the pages ask for: their one answer, previews, names, and nudges."""

import msgspec

from ledger.store.noticeboard import Noticeboard
from projections.preview import Preview


def preview(seat, line):
    answer = seat.http.post("/api/preview", json={"line": line}).json()
    msgspec.convert(answer, Preview)
    return answer


def ready(page):
    return {button["line"] for button in page["waiting"]["buttons"] if button["ready"]}


def test_a_page_is_told_who_acts_and_what_the_gm_may_send(server, party):
    gm, ana = server.seat(party, "gm"), server.seat(party, "Ana")
    page = gm.get("page")
    assert [each["name"] for each in page["choices"]] == ["Brute"]
    assert ready(page) == {"pass all", "end hand"}
    assert [each["name"] for each in gm.get("page", actor="lurker")["choices"]] == ["Lurker"]
    assert [each["name"] for each in ana.get("page", actor="Brute")["choices"]] == ["Mira"]

    party.run("play Mira dodge AGI 2\npass all")
    assert ready(gm.get("page")) == {"reveal", "end hand"}
    assert ana.get("page")["waiting"]["buttons"] == []


def test_a_page_gets_only_the_entries_that_it_lacks_until_an_undo(server, party):
    ana, held = server.seat(party, "Ana"), party.campaign.entry
    assert ana.get("page", after=held)["log"]["entries"] == []
    party.record("note one")
    log = ana.get("page", after=held)["log"]
    assert ([each["entry"] for each in log["entries"]], log["replaces"]) == ([held + 1], False)
    party.record("undo")
    log = ana.get("page", after=held + 1)["log"]
    assert ([each["entry"] for each in log["entries"][-2:]], log["replaces"]) == (
        [held, held + 2],
        True,
    )
    assert ana.get("page", after=999)["log"]["replaces"]


def test_a_refresh_does_not_grow_with_the_cast(server, new_game):
    sizes = []
    for groups in (3, 30):
        foes = "\n".join(
            f"actor Band{chr(97 + n % 26) * (1 + n // 26)} x100 STR 3" for n in range(groups)
        )
        game = new_game(f"actor Mira player Ana STR 4\n{foes}\n" + "note later\n" * 30)
        gm = server.seat(game, "gm")
        sizes.append(len(gm.http.get("/api/page").content))
    assert sizes[1] <= 1.2 * sizes[0]
    table = gm.get("page", actor="Banda7")["table"]
    assert len(table["actors"]) + table["more_actors"] == 3001
    assert {"Mira", "Banda7"} <= {actor["name"] for actor in table["actors"]}
    found = gm.get("actors", text="bandz")
    assert (found["found"][0], found["more"]) == (
        {"name": "Bandz", "player": None, "size": 100},
        81,
    )


def test_a_preview_gives_phases_and_refusals_and_records_and_rolls_nothing(server, party):
    gm, bo, entry = server.seat(party, "gm"), server.seat(party, "Bo"), party.campaign.entry
    early = preview(bo, "play tom strike str 3 agi 1 at brute")
    assert early["line"] == "play Tom strike STR 3 AGI 1 at Brute"
    assert ([play["phase"] for play in early["plays"]], early["refusal"]["rule"]) == ([2], "H1")
    assert preview(bo, "pass Mira")["refusal"]["kind"] == "forbidden"
    assert preview(gm, "expect Mira AGI bid 1")["refusal"]["kind"] == "forbidden"
    assert preview(gm, "")["refusal"]["kind"] == "malformed"
    assert preview(bo, "roll 2d6") == {
        "line": "roll 2d6",
        "refusal": None,
        "rolls": True,
        "plays": [],
    }
    assert bo.get("status")["entry"] == entry

    party.run("play Mira dodge AGI 2\npass all")
    assert preview(gm, "reveal") == {"line": "reveal", "refusal": None, "rolls": False, "plays": []}


def test_a_nudge_from_another_process_reaches_a_stream_as_a_comment(server, party):
    with server.seat(party, "public").http.stream("GET", "/api/stream") as response:
        lines = filter(None, response.iter_lines())
        assert [next(lines), next(lines)] == ["retry: 1000", f"id: {party.campaign.entry}"]
        Noticeboard(party.ledger.db, party.id).nudge()
        assert next(lines) == ": refresh"


def test_a_round_of_very_many_results_is_cut_short_and_says_so(server, new_game):
    numbers = range(1, 13)
    game = new_game(
        "rule turn-order free\ncard blast relevant WIL opposing AGI area\n"
        + "".join(f"actor Imp{n} WIL 20 AGI {n}\n" for n in numbers)
        + "hand Imp1-12\n"
        + "".join(f"play Imp{n} blast WIL {n} at Imp1-12\n" for n in numbers)
        + "reveal"
    )
    gm = server.seat(game, "gm")
    page = gm.get("page")
    assert page["table"]["actors"][0]["plays"][0]["description"] == "blast WIL 1 at Imp1-12"
    assert len(page["provisional"]) == 121
    game.record("resolve")
    page = gm.get("page")
    happenings, lines = page["results"]["happenings"], page["log"]["entries"][-1]["lines"]
    assert (len(happenings), len(lines)) == (121, 121)
    assert happenings[90]["lines"][0]["text"].endswith("more here. The replay has them all.")
    assert len(gm.get("table")["results"]["happenings"]) >= 144


def test_results_that_were_told_once_follow_the_viewer_an_undo_and_a_change_of_side(server, party):
    gm, ana = server.seat(party, "gm"), server.seat(party, "Ana")

    def first_line(seat):
        return seat.get("page")["results"]["happenings"][0]["lines"][0]

    party.record("end hand")
    party.record("try Lurker AGI difficulty 0")
    assert "Lurker" in first_line(ana)["text"]
    party.record('undo "it was Brute"')
    party.record("try Brute AGI difficulty 0")
    assert "Brute" in first_line(ana)["text"]
    assert first_line(ana)["style"] == "plain"
    party.record("ally Brute")
    assert first_line(ana)["style"] == "good"
    party.record("try Lurker AGI difficulty 0 secret")
    assert "Lurker" in first_line(gm)["text"]
    assert "Brute" in first_line(ana)["text"]
