"""A game by post on real servers, with a messaging service on loopback."""

import time
from queue import Empty

import psycopg
import pytest
from playwright.sync_api import expect

from commands.notify import MessageSettings
from ledger import Ledger
from projections import keep_current
from tests.commands.web.tabletop import PHONE, SCREEN, Device
from tests.support.game import Game
from tests.support.mailbox import open_mailbox
from tests.support.serving import PATIENCE, Seat, serving

pytestmark = pytest.mark.long

WAITS = "Something waits for you on your page."
TABLE = """
    actor Mira player Ana STR 8 AGI 5
    actor Tom player Bo STR 5 AGI 4
    actor Brute STR 3 AGI 1 FIT 2
"""


class Post:
    """A campaign whose seats all share one mailbox, and whose clock a test can put forward."""

    def __init__(self, ledger, url, mailbox):
        self.game = Game(ledger, ledger.create("Ford", by_post=True).campaign).run(TABLE)
        self.url, self.mailbox = url, mailbox

    def subscribe(self, *seats):
        for seat in seats:
            MessageSettings(self.game.ledger, self.game.view()).set_url(seat, self.mailbox.url)

    def sql(self, statement):
        with psycopg.connect(self.url) as connection:
            return connection.execute(statement).fetchall()

    def until(self, condition):
        """Wait until it holds for every recipient."""
        deadline = time.monotonic() + PATIENCE
        while self.sql(f"SELECT bool_and({condition}) FROM recipients") != [(True,)]:
            assert time.monotonic() < deadline, condition
            time.sleep(0.1)

    def hurry(self):
        """Bring forward all that waits its time, but no message that a server has taken."""
        soon = "due_at - now() NOT BETWEEN '70 s' AND '120 s'"
        self.sql(f"UPDATE recipients SET due_at = now() WHERE {soon} RETURNING 1")

    def next_message(self):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                sent = self.mailbox.received.get(timeout=0.3)
                return sent["title"].removeprefix("Ford, for "), sent["message"]
            except Empty:
                self.hurry()
        raise AssertionError("no message came")

    def until_all_is_told(self):
        self.until(f"seen_entry = {self.game.campaign.entry} AND due_at IS NULL")


@pytest.fixture
def post(url, mailbox):
    with keep_current(Ledger(url)) as ledger:
        yield Post(ledger, url, mailbox)


@pytest.fixture
def own_server(post):
    with serving(post.url, post.game.id) as started:
        yield started


def test_a_hand_is_played_to_its_end_by_the_messages_alone(post, own_server, browser):
    """Each page is opened when its message comes, and closed again. Two servers run."""
    game, heard = post.game, []
    post.subscribe("Ana", "Bo", "gm", "public")
    links = {whom: own_server.seat(game, whom).link for whom in ("Ana", "Bo")}
    links["the GM"] = own_server.seat(game, "gm").link
    phone = browser.new_context(**PHONE)
    with serving(post.url, game.id):
        game.run("hand Mira Tom Brute")
        while len(heard) < 9:
            whom, text = post.next_message()
            heard.append((whom, text.splitlines()[0]))
            if whom == "everyone" or text == WAITS:
                continue
            device, entry = Device(phone, links[whom]), game.campaign.entry
            if "Round 2" in text or whom == "Bo":
                device.shows("your turn").tap("Pass")
            elif whom == "Ana":
                device.shows("your turn").tap("strike", "Bid 4 STR", "Play face down")
            else:
                device.tap("Pass", "Reveal", "Resolve").shows("takes", ".results")
            if whom != "the GM" or "Round 2" in text:
                expect(device.page.locator(".badge", has_text="your turn")).to_have_count(0)
            assert game.campaign.entry > entry
            device.close()
    assert game.table.hand is None
    gms = "The players have acted (Round {}). Next, as the players see it: Brute to play or pass."
    assert sorted(heard) == [
        *(("Ana", f"It is your turn, as Mira (Round {each}).") for each in (1, 2)),
        ("Ana", WAITS),
        *(("Bo", f"It is your turn, as Tom (Round {each}).") for each in (1, 2)),
        ("Bo", WAITS),
        ("everyone", "Round 1 in session 1:"),
        *(("the GM", gms.format(each)) for each in (1, 2)),
    ]
    assert post.mailbox.taken() == []


def test_an_open_page_gets_none_and_several_in_a_minute_become_one(post, own_server, browser):
    game = post.game
    post.subscribe("Ana")
    ana = Device(browser.new_context(**PHONE), own_server.seat(game, "Ana").link).shows("Mira")
    game.run("hand Mira Brute")
    post.until_all_is_told()
    assert post.mailbox.taken() == []
    ana.close()
    game.run('note "First." to Ana')
    assert post.next_message() == ("Ana", WAITS)
    post.until_all_is_told()
    game.round("play Mira dodge AGI 1").run('note "Second." to Ana\nnote "Third." to Ana')
    post.until("due_at = sent_at + '1 minute'")
    assert post.next_message()[1].splitlines() == [
        "It is your turn, as Mira (Round 2).",
        WAITS,
    ]
    post.until_all_is_told()
    assert post.mailbox.taken() == []


def test_a_service_that_hangs_or_fails_holds_up_no_entry_and_the_gm_is_told(
    post, own_server, browser
):
    game, mailbox = post.game, post.mailbox
    post.subscribe("Ana")
    gm = Device(browser.new_context(**SCREEN), own_server.seat(game, "gm").link)
    mailbox.answering.clear()
    mailbox.status = 503
    game.run("hand Mira Tom Brute")
    post.next_message()
    own_server.seat(game, "Bo").send("pass Tom")  # while the service has yet to answer
    mailbox.answering.set()
    assert [post.next_message()[0] for _ in range(3)] == ["Ana"] * 3
    gm.shows("The last message to Ana did not arrive", ".attention")

    mailbox.status = 200
    gm.shows("Waiting for Ana, for a moment").tap("Remind").shows("A reminder is on its way")
    assert post.next_message()[1] == "A reminder from the GM: it is your turn, as Mira (Round 1)."
    expect(gm.page.locator(".attention")).to_have_count(0)
    gm.page.clock.install()
    gm.page.clock.set_system_time(time.time() + 3.5 * 3600)
    game.run("pass Brute")
    gm.shows("Waiting for Ana, for 3 hours")
    assert "hunter2" not in gm.page.content() + own_server.errors


def test_the_gm_gets_a_message_when_a_players_is_given_up(post, own_server):
    post.subscribe("gm")
    with open_mailbox() as broken:
        broken.status = 503
        MessageSettings(post.game.ledger, post.game.view()).set_url("Ana", broken.url)
        post.game.run("hand Mira Brute")
        whom, text = post.next_message()
    assert (whom, len(broken.taken())) == ("the GM", 4)
    assert "did not reach" in text


def test_a_private_note_stays_above_every_tab_until_it_is_read(sit, party):
    ana, bo, gm = sit(party, "Ana").open("Sheet"), sit(party, "Bo"), sit(party, "gm")
    party.record('note "Run, Mira." to Ana')
    party.record('note "May I?" secret', author="Bo")
    gm.shows("May I?", "[aria-label='For you']")
    ana.shows("Run, Mira.", "[aria-label='For you']").page.reload()
    ana.tap("Got it").page.reload()
    for device in (ana.shows("Mira"), bo.shows("May I?")):
        expect(device.page.get_by_label("For you", exact=True)).to_have_count(0)


def test_only_the_host_sets_a_url_and_only_the_gm_reminds(post, own_server):
    game, sent = post.game, {"campaign": str(post.game.id), "seat": "Ana"}
    gm, ana = own_server.seat(game, "gm"), own_server.seat(game, "Ana")
    setting = sent | {"url": post.mailbox.url}
    assert gm.http.post("/api/start/notify", json=setting).status_code == 401
    assert gm.http.post("/api/start/notify/test", json=sent).status_code == 401
    assert gm.http.get("/api/start/notify", params=sent).status_code == 401

    def remind(seat):
        return seat.http.post("/api/reminders", json={"player": "Ana"})

    assert "not waiting for Ana" in remind(gm).text
    game.run("hand Mira Brute")
    assert "gets no messages" in remind(gm).text
    host = Seat(own_server.url, own_server.start_token)
    answer = host.http.post("/api/start/notify", json=setting)
    assert answer.json()[0] == {"seat": "Ana", "service": "JSON", "has_failed": False}
    assert (remind(ana).status_code, remind(gm).status_code) == (403, 200)
    assert "hunter2" not in answer.text + str(gm.get("page")) + str(ana.get("page"))


def test_the_start_page_sets_up_messages_and_begins_a_game_by_post(post, own_server, browser):
    host = Device(browser.new_context(**SCREEN), f"{own_server.url}/#{own_server.start_token}")
    host.unfold("Messages").type("URL for Ana", "nonsense").page.keyboard.press("Enter")
    host.shows("knows no service").type("URL for Ana", post.mailbox.url)
    host.page.keyboard.press("Enter")
    host.shows("Ana: JSON").tap("Send a test").shows("A test has been sent")
    assert post.next_message()[0] == "Ana"
    assert "hunter2" not in host.page.content()
    host.tap("Stop").shows("Ana: no messages")

    host.type("Its name", "Letters").tap("By post")
    with host.page.expect_event("load"):
        host.tap("Begin")
    host.shows("played by post", ".log").shows("may play in any order", ".log")
    expect(host.page.locator(".log time").first).to_contain_text(time.strftime("%Y"))
    assert host.faults == []
