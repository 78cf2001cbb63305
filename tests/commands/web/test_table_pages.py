"""What the pages show and send when the table is awkward, or moves on beneath them."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long

NOTE_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"


def test_each_guard_of_a_group_is_played_and_ruled_on(sit, new_game):
    game = new_game("""
        actor Mira player Ana STR 4 AGI 3 FIT 9
        actor Guard x3 STR 3 AGI 2 FIT 1
        damage Guard1 body 20
        hand Guard Mira
    """)
    gm = sit(game, "gm")
    expect(gm.button("strike", "Card")).to_be_visible()
    game.run(
        "play Guard2 strike STR 2 at Mira\nplay Guard3 strike STR 3 at Mira\npass Mira\nreveal"
    )
    gm.unfold("Make a ruling")
    gm.fill({"On": ["Guard3"], "Reason": "slips"}, ".rulings").tap("Rule").shows("slips", ".log")
    ruling = game.log()[-1]["line"]
    assert "Guard3" in ruling
    assert "Guard2" not in ruling


def test_a_receipt_outlasts_a_reload_and_goes_with_an_undo(sit, new_game):
    game = new_game("session One\nend session")
    gm = sit(game, "gm").shows("Receipt of session 1")
    game.record("undo")
    expect(gm.page.locator(".receipt")).to_have_count(0)


def test_an_old_dispute_is_settled_from_the_table(sit, party):
    party.record(f'dispute {party.campaign.entry} "who sat first?"')
    party.run("note filler\n" * 40)
    gm = sit(party, "gm").shows("who sat first?", ".attention").unfold("Settle it")
    gm.type("Your finding", "Mira did").tap("Reject").shows("Mira did", ".log")


def test_a_revoked_link_leaves_the_gms_other_window(sit, party):
    one, other = (sit(party, "gm").open("Seats") for _ in range(2))
    shown = other.page.get_by_label("Link for Ana")
    old = shown.inner_text()
    one.page.on("dialog", lambda dialog: dialog.accept())
    one.tap("Revoke Ana")
    expect(shown).not_to_have_text(old)


@pytest.mark.parametrize("later", ["end hand\nhand Mira Tom", "end hand\nsession Two"])
def test_results_do_not_outlast_their_hand(server, party, later):
    party.round("play Mira move AGI 1")
    screen = server.seat(party, "public")
    assert screen.get("page")["results"]["title"].startswith("Results of Round")
    party.run(later)
    assert screen.get("page")["results"] is None


def test_the_screen_keeps_a_public_result_and_shows_what_was_said_since(sit, party):
    party.run(
        'end hand\ntry Mira climb difficulty 1\ntry Tom climb difficulty 1 secret\nnote "It rains"'
    )
    screen = sit(party, "public").shows("Mira", ".results").shows("It rains", ".since")
    expect(screen.page.locator(".results h2")).not_to_contain_text("Round")
    party.run("\n".join(f'note "Drop {number}"' for number in range(6)))
    expect(screen.shows("Drop 5", ".since").page.locator(".since li")).to_have_count(6)


def test_a_bid_made_ready_is_not_lowered_for_its_player_after_damage(sit, party):
    bo = sit(party, "Bo").tap("strike", group="Card").tap("Bid 5 STR")
    party.run("damage Tom STR 2\npass Mira")
    bo.shows("your turn").shows("At most 3 STR", "div.bid")
    expect(bo.button("Play face down")).to_be_disabled()
    bo.tap("Bid 3 STR", "Play face down").shows("Tom plays face down", ".log")
    assert party.log("Bo")[-1]["line"] == "play Tom strike STR 3 at Brute"


def test_a_player_says_what_a_play_is_for(sit, party):
    ana = sit(party, "Ana").tap("move", group="Card")
    ana.tap("More").type("What for", "the door").tap("Play face down").shows("the door", ".log")
    assert party.log("Ana")[-1]["line"] == 'play Mira move AGI 1 for "the door"'


def test_a_phone_signals_its_turn_and_follows_it_to_its_other_actor(sit, new_game):
    game = new_game("""
        actor Mira player Ana STR 4 AGI 5
        actor Hound player Ana STR 2 AGI 4
        actor Brute STR 9
        hand Brute Mira Hound
    """)
    ana = sit(game, "Ana")
    ana.page.get_by_label("Act for").select_option("Hound")
    ana.open("Sheet")
    ana.page.evaluate(NOTE_BUZZES)
    buzzes = ana.page.evaluate("buzzes")
    game.record("pass Brute")
    ana.follow("Your turn: Mira")
    assert ana.page.evaluate("buzzes") == buzzes + 1
    assert "Your turn" in ana.page.title()
    ana.tap("Pass").shows("Hound your turn", ".controls")


def test_a_dispute_made_offline_is_taken_after_the_round_has_ended(sit, party):
    ana = sit(party, "Ana").tap(f"Dispute entry {party.campaign.entry}")
    ana.type("What is wrong?", "I was first").context.set_offline(True)
    ana.tap("Raise dispute").shows("Waiting to send", ".alerts")
    party.round("play Mira move AGI 1")
    ana.context.set_offline(False)
    ana.shows("I was first", ".log")


def test_a_sheet_says_what_each_item_does(sit, party):
    party.run("item Mira mail armor 2 secret")
    ana = sit(party, "Ana").open("Sheet")
    ana.shows("dagger · strike +2").shows("mail · armor 2 (secret)").shows("body: FIT, STR, AGI")


def test_an_environmental_actor_can_be_aimed_at_and_its_card_is_on_the_screen(sit, party):
    party.run("""
        card darkness relevant PRE maintainable hinders shoot
        actor Gloom environment PRE 2
        activate Gloom darkness PRE 2
    """)
    ana, screen = sit(party, "Ana"), sit(party, "public")
    ana.tap("strike", group="Card").tap("Gloom", group="Target").tap("Play face down")
    screen.shows("darkness", ".felt")
    ana.shows("Mira plays", ".log")
    assert party.log("Ana")[-1]["line"].endswith("at Gloom")


def test_an_active_guard_can_be_voided(sit, party):
    party.round("play Mira dodge AGI 2 maintain", "pass Tom", "pass Brute")
    party.run("pass Mira\npass Tom\nplay Brute strike STR 8 at Mira\nreveal")
    gm = sit(party, "gm").unfold("Make a ruling")
    gm.fill({"On": ["Mira: dodge"], "Kind": ["Void"]}, ".rulings")
    gm.tap("Rule").shows("The GM rules", ".log")
    assert party.log()[-1]["line"] == "ruling Mira dodge void"


def test_a_card_that_turns_up_is_told_in_the_phase_of_the_blow_that_it_meets(server, party):
    party.run("item Brute mail armor 2\nactivate Brute mail hidden")
    party.round("play Mira move AGI 1", "play Tom strike STR 5 at Brute", "pass Brute")
    happenings = server.seat(party, "public").get("page")["results"]["happenings"]
    assert [each["phase"] for each in happenings] == [1, 5, 5]
    assert "mail" in happenings[1]["lines"][0]["text"]


def test_a_result_reads_as_a_sum_and_is_coloured_for_its_reader(server, party):
    party.round("play Mira strike STR 1 at Tom", "pass Tom", "play Brute strike STR 8 at Mira")

    def blows(seat):
        happenings = server.seat(party, seat).get("page")["results"]["happenings"]
        return [(h["lines"][0]["style"], h["sums"][0]["verdict"]) for h in happenings if h["sums"]]

    missed = "Strike 1 against Difficulty 4 (Tom's AGI): fails by 3."
    hit = "Strike 8 against Difficulty 5 (Mira's AGI): succeeds by 3, with 3 damage."
    assert blows("Ana") == blows("public") == [("bad", missed), ("bad", hit)]
    assert blows("Bo") == [("good", missed), ("bad", hit)]


def test_eight_alike_actors_leave_the_results_at_full_size(sit, new_game):
    game = new_game("actor Mira player Ana AGI 1 FIT 30\nactor Rat x8 STR 3\nhand Mira Rat")
    game.round("pass Mira", "play Rat strike STR 2 at Mira")
    screen = sit(game, "public").shows("Rat1-8", ".results")
    expect(screen.page.locator(".results .fitted")).to_have_css("zoom", re.compile(r"^1"))


def test_a_refusal_on_a_page_names_a_form_and_no_line(server, party):
    party.record("end hand")
    refusal = server.seat(party, "gm").send("play Mira dodge AGI 1", status=409)
    assert "hand Mira" not in refusal["plain"]
    assert "Begin a Hand" in refusal["plain"]


def test_a_refusal_on_a_page_leaves_names_as_they_are(server, party):
    name = "Dr. Write `join` {0} --all"
    party.record(f'actor "{name}" AGI 1')
    refusal = server.seat(party, "gm").send(f'play "{name}" dodge AGI 1', status=409)
    assert refusal["plain"].startswith(f"{name} is not in this Hand.")
    assert refusal["plain"].endswith("“Join”.")


def test_the_oldest_foe_of_a_large_cast_is_found_by_name(sit, party):
    party.run("end hand\nactor Rat x40 AGI 1")
    gm = sit(party, "gm").open("Cast").shows("whom you can find by name")
    gm.type("Find an Actor", "lurk").shows("Lurker", ".sheets")
    expect(gm.page.get_by_role("img", name="AGI: 4 available")).to_be_visible()


def test_a_search_of_the_cast_says_when_there_are_more(sit, party):
    party.run("end hand\nactor Rat x22 AGI 1")
    gm = sit(party, "gm").open("Cast").type("Find an Actor", "rat").shows("Type more of the name")
    expect(gm.page.locator(".sheets > li")).to_have_count(19)  # and their group makes twenty


def test_a_search_of_the_cast_leaves_the_gms_controls_with_the_turn(sit, party):
    gm = sit(party, "gm").open("Cast").type("Find an Actor", "Mira")
    expect(gm.page.locator(".sheets > li")).to_have_count(1)
    party.run("pass Mira\npass Tom")
    gm.open("Table").shows("Brute your turn", ".controls h2")


def test_the_gm_stands_in_for_a_player_only_by_choosing_to(sit, party):
    gm = sit(party, "gm").shows("Brute", ".controls h2")
    gm.page.get_by_label("Act for").select_option(label="Mira (in place of Ana)")
    gm.shows("Mira your turn", ".controls h2").tap("Pass").shows("Mira passes", ".log")
    party.record("pass Tom")
    gm.shows("Brute your turn", ".controls h2")


def test_a_card_or_a_target_that_has_become_impossible_is_named_and_not_left_out(sit, party):
    party.run("card hex relevant INT ability companion\nability Tom hex 2")
    bo = sit(party, "Bo").tap("strike", group="Card")
    bo.tap("More").tap("hex", group="Second card")
    party.run("ability Tom hex 0\nleave Brute\npass Mira")
    bo.shows("your turn").shows("hex can no longer").shows("Brute can no longer")
    expect(bo.button("Play face down")).to_be_disabled()
    bo.tap("Put hex back").tap("Mira", group="Target").tap("Play face down").shows("Tom plays")
    assert party.log("Bo")[-1]["line"] == "play Tom strike STR 1 at Mira"


def test_an_older_target_of_a_large_cast_is_found_by_name(sit, party):
    party.run(
        "end hand\nactor Rat x60 AGI 1\nshow Rat\ncard hex relevant INT opposing INT maintainable"
    )
    ana = sit(party, "Ana").unfold("Make something Active").tap("hex")
    expect(ana.button("Brute", "Target")).to_have_count(0)
    ana.page.get_by_label("older Targets").fill("bru")
    ana.tap("Brute", group="Target").tap("Activate").shows("hex", ".in-play")
    assert party.log("Ana")[-1]["line"].endswith("at Brute open")


@pytest.mark.parametrize("later", ['undo to 2 "a slip"', "check Sasha roll 2"])
@pytest.mark.parametrize("switches", [(), ("In secret",)])
def test_a_phone_shows_its_roll_only_while_that_is_the_latest_to_stand(
    sit, new_game, later, switches
):
    game = new_game("actor Sasha player Bo stealth +3 hp 12", "2d6")
    bo = sit(game, "Bo").tap(*switches, "Roll 2d6").shows("Sasha", ".rolled")
    game.record("note meanwhile")
    bo.shows("meanwhile", ".log").shows("Sasha", ".rolled")
    game.record(later)
    expect(bo.page.locator(".rolled")).to_have_count(0)


def test_a_check_is_not_rolled_without_gear_that_was_chosen_and_has_broken(sit, new_game):
    game = new_game("actor Sasha player Bo hp 12\nitem Sasha rope", "2d6")
    bo = sit(game, "Bo").tap("rope")
    game.record("break Sasha rope")
    expect(bo.shows("rope can no longer").button("Roll 2d6")).to_be_disabled()
    bo.tap("rope", "Roll 2d6").shows("Another check")
