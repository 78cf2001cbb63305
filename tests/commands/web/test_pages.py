"""The three pages, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.commands.web.tabletop import PHONE


def lines_of(game, since=0):
    return [entry["line"] for entry in game.log(struck=True)[since:]]


def traces_of(card, stat, points):
    """Each form in which a bid can travel: told, in the status, in an event, and in a pool."""
    return [
        f"{card} {stat} {points}",
        f'"bids":{{"{stat}":{points}',
        f'"bids":[{{"stat":"{stat}","points":{points}}}',
        f'"bid":{points}',
    ]


def test_a_whole_hand_with_no_bid_sent_to_the_wrong_seat(sit, new_game):
    game = new_game("""
        actor Mira player Ana STR 4 AGI 5 FIT 2 QUI 2 INT 3
        actor Tom player Bo STR 5 AGI 4 FIT 3 QUI 3 INT 2
        actor Brute STR 9 AGI 1 FIT 4 INT 2
        item Mira dagger strike +2
    """)
    start, gm = game.campaign.entry, sit(game, "gm").open("Seats")

    def scan(seat, name):
        expect(gm.tap(f"Show the code for {name}").page.locator(".links img")).to_have_count(1)
        code = gm.page.get_by_role("img", name=f"QR code of the link for {name}")
        expect(code).not_to_have_js_property("naturalWidth", 0)
        link = gm.page.get_by_role("group", name=f"Link for {name}").inner_text()
        return sit(game, seat, link.partition("#")[2])

    ana, bo, screen = scan("Ana", "Ana"), scan("Bo", "Bo"), scan("public", "Shared screen")
    everyone = (gm, ana, bo, screen)
    gm.open("Table").record("Begin a Hand", {"Seat, in this order": ["Mira", "Tom", "Brute"]})
    ana.shows("your turn").unfold("Make something Active")
    ana.tap("dagger", group="Item or card").tap("Activate").shows("Active dagger (strike +2)")

    ana.tap("move", "Bid 4 AGI", "Play face down", "Withdraw")
    ana.tap("strike", "Bid 3 STR").shows("Phase 3", ".read-back")
    ana.tap("Bid 1 AGI").shows("Phase 2", ".read-back")
    ana.tap("Play face down")
    expect(ana.page.get_by_role("img", name="STR: 1 available, 3 bid")).to_be_visible()
    bo.tap("dodge", group="Card").tap("Bid 2 AGI", "Maintain it", "Play face down")
    gm.tap("strike", group="Card").tap("Bid 7 STR").tap("Tom", group="Target")
    gm.tap("Play face down").shows("Next: reveal")

    expect(screen.page.locator(".card.played")).to_have_count(3)
    for device in (gm, ana, bo):
        device.shows("Brute plays face down", ".log")
    for device in everyone:
        assert '"type":"BidPlaced"' in "".join(re.findall("\ndata: .*", device.relay.received))
    withdrawn = traces_of("move", "AGI", 4)
    secrets = {
        ana: traces_of("strike", "STR", 3) + withdrawn,
        bo: traces_of("dodge", "AGI", 2),
        gm: traces_of("strike", "STR", 7),
    }
    received = {device: device.relay.received for device in everyone}
    for device, own in ((gm, "Brute"), (ana, "Mira")):
        # On its way up, a seat's own bid was previewed at another's number.
        preview = rf'\{{"line":"play {own} .*?(?=HTTP/1\.1|$)'
        received[device] = re.sub(preview, "", received[device], flags=re.M)
    for owner, traces in secrets.items():
        for trace in traces:
            assert [device for device in everyone if trace in received[device]] == [owner]

    gm.tap("Reveal").shows("Provisional")
    expect(screen.page.locator(".card.revealed .name")).to_have_text(["strike", "strike", "dodge"])
    gm.unfold("Make a ruling")
    gm.fill({"On": ["Brute: strike"], "Modifier": "+2", "Reason": 'from "above"'}, ".rulings")
    gm.tap("Rule").shows("The GM rules", ".log").tap("Resolve")
    expect(screen.page.locator(".results .phase")).to_have_text(["Phase 2", "Phase 7"])
    screen.shows("Tom takes 3 body damage", ".results")
    expect(bo.page.get_by_role("img", name="FIT: 3 damage")).to_be_visible()

    ana.tap("Pass")
    bo.tap("Drop dodge", "Pass")
    gm.shows("your turn").tap("Pass")
    screen.shows("No Hand is open")
    assert lines_of(game, start) == [
        "hand Mira,Tom,Brute",
        "activate Mira dagger open",
        "play Mira move AGI 4",
        "withdraw Mira",
        "play Mira strike STR 3 AGI 1 at Brute with dagger",
        "play Tom dodge AGI 2 maintain",
        "play Brute strike STR 7 at Tom",
        "reveal",
        'ruling Brute strike modifier +2 "from \\"above\\""',
        "resolve",
        "pass Mira",
        "drop Tom card dodge",
        "pass Tom",
        "pass Brute",
    ]
    for device in (gm, bo, screen):
        assert not any(trace in device.relay.received for trace in withdrawn)
    for device in everyone:
        token = device.page.url.partition("#")[2]
        assert device.relay.sent.count(token) == device.relay.sent.count(f"Bearer {token}") > 0
    assert ana.relay.sent.count('"turn":') == ana.relay.sent.count("POST /api/lines") == 5


@pytest.mark.long
def test_a_sequence_by_taps(sit, party):
    party.run("end hand\nsequence Mira Brute")
    start, ana, gm = party.campaign.entry, sit(party, "Ana"), sit(party, "gm")
    ana.tap("move", "Bid 3 AGI", "Queue face down").shows("1 queued")
    ana.tap("pause").shows("Phase 4", ".read-back")
    ana.tap("AGI", "Queue face down").shows("2 queued")
    gm.tap("Reveal", "Resolve")
    ana.shows("Sequence, at Phase 3").tap("Abort").shows("nothing queued")
    gm.tap("End Sequence").shows("No Hand is open")
    assert lines_of(party, start) == [
        "play Mira move AGI 3",
        "play Mira pause AGI",
        "reveal",
        "resolve",
        "abort Mira",
        "end sequence",
    ]


@pytest.mark.long
def test_a_2d6_check_is_rolled_once_for_a_double_tap(sit, new_game):
    game = new_game('actor Sasha player Bo stealth +3 hp 12\nitem Sasha "rope, silk"', "2d6")
    bo, screen = sit(game, "Bo"), sit(game, "public")
    bo.tap("stealth", "rope, silk").button("Roll 2d6").dblclick()
    screen.shows("Sasha (stealth)", ".results")
    bo.shows("Another check")
    expect(bo.button("Roll 2d6")).to_have_count(0)
    (line,) = lines_of(game, 3)
    assert re.fullmatch(r'check Sasha stealth with "rope, silk" roll \?\d\+\d', line)

    game.run("actor Guard hp 9\nattack Guard vs Sasha roll 3 9")
    screen.shows("Guard's 3 against Sasha's 9: Sasha wins. Guard's chance was 50%.", ".verdict")

    gm = sit(game, "gm")
    gm.page.get_by_label("Act for").select_option("Sasha")
    gm.shows("Sasha", ".controls h2").tap("Less Situation", "In secret", "Roll 2d6")
    gm.shows("In secret, Sasha").shows("secret", ".results .badge")
    assert re.fullmatch(r"check Sasha -1 secret roll \S+", lines_of(game)[-1])


@pytest.mark.long
def test_awkward_names_a_group_a_companion_and_help(sit, new_game):
    game = new_game(r"""
        actor "<b>\"Z\" \\ at" player constructor AGI 5 QUI 2 STR 3
        actor "with" x2 STR 3 INT 3
        hand "<b>\"Z\" \\ at" "with"
    """)
    name, player, gm = '<b>"Z" \\ at', sit(game, "constructor"), sit(game, "gm")
    player.shows(name).tap("throw").tap("with1", group="Target")
    player.tap("More").tap("with2", group="Helping")
    player.tap("sneak").tap("Bid 4 AGI", "with", group="Bid on sneak")
    expect(player.button("Bid 2 AGI", "Bid on throw")).to_have_count(0)
    player.tap("Play face down")
    gm.shows("with your turn").tap("strike").tap("Play face down")
    gm.shows("Next: reveal")
    hers, theirs = (event["plays"] for event in game.events("BidPlaced"))
    assert [(p["card"], p["bids"][0]["points"], len(p["targets"])) for p in hers] == [
        ("throw", 1, 1),
        ("sneak", 4, 2),
    ]
    assert hers[0]["helping"]["name"] == "with2"
    assert [play["targets"][0]["name"] for play in theirs] == [name, name]


@pytest.mark.long
def test_a_play_outlasts_a_lost_answer_and_a_reload_and_counts_once(sit, party):
    ana = sit(party, "Ana").tap("dodge", group="Card")
    ana.relay.losing_answers = True
    ana.tap("Play face down").shows("Waiting to send", ".alerts")
    ana.page.reload()
    ana.shows("Waiting to send", ".alerts")
    ana.relay.losing_answers = False
    expect(ana.page.locator(".alerts")).to_have_text("")
    assert '"repeated":true' in ana.relay.received
    assert len(party.events("BidPlaced")) == 1


@pytest.mark.long
def test_a_phone_that_was_offline_catches_up_and_its_late_play_is_refused(sit, party):
    ana = sit(party, "Ana").tap("dodge", group="Card")
    ana.context.set_offline(True)
    ana.shows("Offline", ".alerts").tap("Play face down").shows("Waiting to send", ".alerts")
    party.round("pass Mira", "play Tom move AGI 1")
    ana.context.set_offline(False)
    ana.shows("moved on", ".alerts").shows("Round 2").shows("Tom moves", ".results")
    assert len(party.events("BidPlaced")) == 1

    expect(ana.button("Pass")).to_be_enabled()
    ana.context.set_offline(True)
    ana.page.on("dialog", lambda dialog: dialog.accept())
    ana.tap("Pass", "Give up", "Play face down").shows("Waiting to send", ".alerts")
    ana.context.set_offline(False)
    expect(ana.page.locator(".alerts")).to_have_text("")
    assert lines_of(party)[-1] == "play Mira dodge AGI 1"


@pytest.mark.long
def test_a_page_that_slept_catches_up_when_it_wakes(sit, party):
    ana = sit(party, "Ana").shows("Round 1")
    ana.set_hidden(True)
    party.run("note meanwhile\n" * 40).round("play Mira move AGI 1")
    ana.set_hidden(False)
    ana.shows("Round 2").open("Review").tap("Earlier entries", "Entry numbers")
    told = [entry for entry in party.log("Ana") if not entry["passed_over"]]
    assert len(told) == party.campaign.entry - 2  # two are about the GM's sheets
    expect(ana.page.locator(".entries .number")).to_have_count(len(told))


@pytest.mark.long
def test_a_half_made_play_and_the_focus_survive_updates(sit, party):
    bo = sit(party, "Bo").shows("Mira acts first")
    keys = bo.page.keyboard
    bo.button("strike", "Card").press("Enter")
    for key in ("Tab", "Tab", "Tab", "Tab", "Space"):
        keys.press(key)
    expect(bo.button("Play face down")).to_be_disabled()
    party.run("activate Mira dagger\npass Mira")
    bo.shows("Your turn: Tom.", "[aria-live]").shows("Mira passes.", "[aria-live]")
    expect(bo.button("Bid 2 STR")).to_be_focused()
    keys.press("Tab")
    keys.press("Space")
    bo.button("Play face down").press("Enter")
    bo.shows("Tom plays face down.", "[aria-live]")
    expect(bo.page.locator(".controls")).to_be_focused()
    assert lines_of(party)[-1] == "play Tom strike STR 3 at Brute"
    assert bo.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


@pytest.mark.long
def test_a_dispute_an_undo_a_typed_line_and_a_revoked_link(sit, party):
    party.round("play Mira move AGI 1")
    entry, ana, gm = party.campaign.entry, sit(party, "Ana"), sit(party, "gm")
    ana.tap(f"Dispute entry {entry}").type("What is wrong?", "<i>too</i> slow").tap("Raise dispute")
    gm.shows("<i>too</i> slow", ".attention").unfold("Settle it")
    gm.type("Your finding", "so it was").tap("Uphold")
    gm.shows("so it was", ".log").tap("Undo")
    ana.shows("undone", ".log")
    assert lines_of(party)[-1] == f"undo {entry}"

    gm.type("Any line", "scen Dawn").tap("Send").shows("Did you mean scene", ".typing")
    expect(gm.page.get_by_label("Any line")).to_have_value("scen Dawn")
    gm.type("Any line", "scene Dawn").page.keyboard.press("Enter")
    ana.shows("Dawn", "header")

    gm.page.on("dialog", lambda dialog: dialog.accept())
    gm.open("Seats").tap("Revoke Ana")
    ana.shows("This link no longer works")


@pytest.mark.long
def test_a_crowded_table_fits_the_shared_screen(sit, new_game):
    party = [f"Hero{number}" for number in range(1, 13)]
    game = new_game("\n".join(f"actor {hero} player Ana STR 3 AGI 4 FIT 3" for hero in party))
    game.run(f"hand {' '.join(party)}\nplay {','.join(party)} block STR 1\nreveal")
    screen = sit(game, "public")
    expect(screen.page.locator(".places > li").nth(11)).to_be_in_viewport(ratio=1)
    game.record("resolve")
    screen.shows("Hero1-12 each block", ".results")
    expect(screen.page.locator(".results")).to_be_in_viewport(ratio=1)


@pytest.mark.long
def test_sheets_and_clocks_are_shown_and_the_stunned_are_offered_no_play(sit, party):
    party.round("pass Mira", "pass Tom", "play Brute grapple STR 9 at Mira maintain")
    party.run("""
        gain Mira gold 1200
        item Mira arrows x20
        clock "The alarm" 4
        clock Treason 6 secret
        tick "The alarm"
    """)
    gm, ana, screen = (sit(party, seat) for seat in ("gm", "Ana", "public"))
    expect(ana.button("dodge", "Card")).to_be_visible()
    gm.type("Any line", "condition Mira stunned no-action").tap("Send")
    gm.page.locator(".actor-row", has_text="Mira").click()
    for device, sheet in ((gm, ".round"), (ana, ".controls"), (screen, ".felt")):
        for text in ("stunned", "grapple, by Brute", "gold 1,200"):
            device.shows(text, sheet)
        device.shows("The alarm1 of 4", ".clocks")
        assert ("Treason" in device.relay.received) == (device is gm)
    expect(ana.button("Play face down")).to_have_count(0)
    expect(ana.page.get_by_role("group", name="Card", exact=True)).to_have_count(0)

    title = "ذهب Orrin إلى السوق"
    party.record(f'scene "{title}"')
    for where in ("header", ".log"):
        own = ana.page.locator(f"{where} bdi", has_text=title)
        expect(own).to_have_css("direction", "rtl")
