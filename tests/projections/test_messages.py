"""What each seat is told while its page is closed."""

import re

import pytest

from ledger.store.recipients import Recipient
from projections.messages import message_for, to_be_seen
from projections.queries.waits import waiting_since
from projections.requests import Requests
from projections.view import View

TABLE = """
    actor Mira player Ana STR 4 AGI 5
    actor Tom player Bo STR 5 AGI 4
    actor Brute STR 9 AGI 1 FIT 9
"""
SEATS = ("ana", "bo", "gm", "public")
WAITS = "Something waits for you on your page."


class Group:
    """Every seat, with its page closed from now on."""

    def __init__(self, game):
        self.game, self.listing = game, game.view().listing
        self.seen = {seat: to_be_seen(game.ledger, self.view(seat)) for seat in SEATS}

    def view(self, seat):
        return View.at_seat(self.game.ledger, self.listing, seat)

    def told(self):
        told = {}
        for seat in SEATS:
            recipient = Recipient(self.game.id, seat, "", *self.seen[seat], False, 0, False, True)
            self.seen[seat] = to_be_seen(self.game.ledger, self.view(seat))
            told[seat] = message_for(self.view(seat), recipient, self.seen[seat]).body
        return {seat: body for seat, body in told.items() if body}

    def after(self, line, author="gm"):
        self.game.record(line, author=author)
        return self.told()


def test_each_is_told_once_as_the_turn_comes_round_the_seats(new_game):
    group = Group(new_game(TABLE))
    assert group.after("hand Mira Tom Brute") == {"ana": "It is your turn, as Mira (Round 1)."}
    assert group.after("note Rain falls.") == {}
    assert list(group.after("play Mira strike STR 4 at Brute", "Ana")) == ["bo"]
    told = group.after("pass Tom", "Bo")
    step = "Next, as the players see it: Brute to play or pass."
    assert told == {"gm": f"The players have acted (Round 1). {step}"}
    assert group.after("pass Brute") == group.after("reveal") == {}
    told = group.after("resolve")
    assert list(told) == ["ana", "public"]
    assert told["public"].splitlines() == [
        "Round 1 in session 1:",
        "Mira strikes Brute (4 against 1).",
        "Brute takes 3 body damage.",
    ]


def test_by_post_all_are_called_at_once_and_the_gm_when_the_round_can_be_revealed(new_game):
    group = Group(new_game(f"pace post\n{TABLE}"))
    assert list(group.after("hand Mira Tom Brute")) == ["ana", "bo"]
    began = group.game.campaign.entry
    assert group.after("pass Brute") == group.after("play Tom dodge AGI 1", "Bo") == {}
    assert {who: at.number for who, at in waiting_since(group.view("gm")).items()} == {"Ana": began}
    assert group.after("pass Mira", "Ana")["gm"].endswith("Next, as the players see it: reveal.")
    assert group.after("withdraw Tom", "Bo") == {}
    assert group.after("undo") == {}
    assert list(group.after("undo")) == ["ana"]


def test_the_gm_is_called_when_a_players_pass_ends_the_hand(new_game):
    group = Group(new_game(f"pace post\n{TABLE}\nhand Mira Brute\npass Brute"))
    assert group.after("pass Mira", "Ana") == {"bo": WAITS, "gm": "A player has acted."}
    group.game.run("actor Imp AGI 1\nhand Mira Brute\nhand Tom Imp\npass Imp")
    assert (
        group.after("pass Tom", "Bo")["gm"]
        == "A player has acted. Next, as the players see it: cut 1.2."
    )


@pytest.mark.parametrize(
    "line", ['note "for later" secret', "note Rain falls.", "heal Brute FIT 1"]
)
def test_the_gms_other_work_does_not_cancel_the_call(new_game, line):
    group = Group(game := new_game(f"pace post\n{TABLE}\ndamage Brute FIT 1\nhand Mira Brute"))
    game.record("play Mira dodge AGI 1", author="Ana")
    assert group.after(line)["gm"].startswith("The players have acted (Round 1).")


def test_between_fights_only_an_open_entry_answers_a_player(new_game):
    group = Group(game := new_game(f"pace post\n{TABLE}"))
    game.record('say Mira "Left."', author="Ana")
    assert group.after('note "for later" secret')["gm"] == "A player has acted."
    game.record('say Mira "No, right."', author="Ana")
    assert "gm" not in group.after("note The door opens.")


def test_the_gm_is_called_when_a_secret_condition_holds_up_a_turn(new_game):
    game = new_game("actor Mira player Ana hp 9\nactor Tom player Bo hp 9\nactor Rat hp 9", "2d6")
    game.run("combat Mira,Tom vs Rat roll 9 3\ncondition Tom frozen no-action secret")
    group = Group(game)
    assert group.after("act Mira move", "Ana") == {}
    assert group.after("act Mira move", "Ana") == {"gm": WAITS}
    steps = {
        seat: view.presenter.next_step(view.table_view().table)
        for seat, view in ((seat, group.view(seat)) for seat in ("gm", "ana"))
    }
    assert steps == {
        "gm": "Tom cannot act, so pass the turn with next.",
        "ana": "Tom (2 actions) to act.",
    }


def test_the_group_gets_the_damage_of_a_secret_roll(new_game):
    game = new_game("actor Mira player Ana hp 9\nactor Rat hp 9", "2d6")
    group = Group(game.run("combat Mira vs Rat roll 3 9"))
    told = group.after("attack Rat vs Mira roll 9 5 secret")["public"]
    assert told == "Round 1 in session 1:\nMira takes 4 damage."


def test_by_post_the_story_calls_the_others_between_fights(new_game):
    group = Group(new_game(f"pace post\n{TABLE}"))
    assert group.after('note "Which door?"') == {"ana": WAITS, "bo": WAITS}
    assert group.after('say Mira "Left."', "Ana") == {"bo": WAITS, "gm": "A player has acted."}
    assert group.after("try Mira STR difficulty 3") == {"ana": WAITS, "bo": WAITS}
    assert group.after("actor Imp STR 1") == group.after("try Imp STR difficulty 3 secret") == {}
    assert group.after('note "It is trapped." secret') == group.after('scene "Vault" secret') == {}


def test_the_group_is_told_that_a_result_was_undone(new_game):
    group = Group(game := new_game(f"{TABLE}\nhand Brute Mira"))
    game.round("play Brute strike STR 9 at Mira")
    assert "Mira takes" in group.told()["public"]
    assert "has undone" in group.after("undo misread")["public"]


def test_what_is_over_or_undone_before_it_is_sent_is_not_sent(new_game):
    group = Group(game := new_game(f"{TABLE}\nhand Mira Brute"))
    game.round("play Mira strike STR 4 at Brute").run("undo misread")
    assert group.told() == {}


def test_requests_answers_notes_and_disputes_are_announced_but_never_quoted(new_game):
    group = Group(game := new_game(TABLE))
    asked = Requests(game.ledger, game.view("Ana")).make("gain Mira gold 5")
    assert group.told() == {"gm": "A request waits on your page."}
    Requests(game.ledger, game.view()).decline(asked.id, "no")
    assert group.told() == {"ana": WAITS}
    assert group.after('note "The keeper lies." to Bo') == {"bo": WAITS}
    assert group.after('note "The keeper lies." secret') == {}
    assert group.after('note "May I?" secret', "Bo") == {"gm": WAITS}
    assert group.after("dispute 2 why", "Ana") == {"gm": "A dispute waits on your page."}
    assert group.after("settle last rejected because") == {"ana": WAITS}


def test_the_group_gets_each_blow_of_a_combat_and_the_recap(new_game):
    game = new_game("actor Mira player Ana hp 9\nactor Tom player Bo hp 9\nactor Rat hp 9", "2d6")
    group = Group(game.run("pace post"))
    assert list(group.after("combat Mira vs Rat roll 9 3")) == ["ana"]
    told = group.after("attack Mira vs Rat roll 9 5")["public"]
    assert told.startswith("Round 1 in session 1:\nMira attacks Rat")
    game.run('end combat\nnote "The keeper lies." secret')
    recap = group.after("end session")["public"]
    assert recap.startswith("Session 1\n")
    assert "Rat takes 4 damage" in recap
    assert "keeper" not in recap
    assert recap.endswith(f"Receipt: {game.campaign.receipt}")


def test_a_long_file_becomes_one_short_message(new_game):
    group = Group(game := new_game(TABLE))
    game.run("session\nend session\n" * 22)
    told = group.told()["public"]
    assert told.startswith("More has happened")
    assert told.count("\nSession ") == 20


@pytest.mark.parametrize("pace", ["live", "post"])
def test_twins_that_differ_in_secrets_get_the_same_messages(new_game, pace):
    script = """
        actor {foe} AGI 4
        hide {foe}
        hand Mira Tom Brute {foe}
        note "{note}" to Ana
        play Mira {card}
        pass Tom
        pass Brute
        play {foe} move AGI {bid}
        withdraw Mira
        play Mira dodge AGI 1
        reveal
        resolve
        leave Tom
        try Tom sneak difficulty {bid} secret
        end hand
        end session
    """
    told = []
    for secrets in (
        {"foe": "Lurker", "note": "trap", "card": "dodge AGI 2", "bid": 1},
        {"foe": "Spy", "note": "ambush", "card": "strike STR 4 at Brute", "bid": 4},
    ):
        group = Group(new_game(f"pace {pace}\n{TABLE}"))
        lines = script.format(**secrets).strip()
        each = [group.game.run(line) and group.told() for line in lines.splitlines()]
        told.append(re.sub(f"{group.listing.title}|[0-9a-f]{{64}}", "", str(each)))
    assert told[0] == told[1]
    assert "Mira dodges" in told[0]
