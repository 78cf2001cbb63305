"""What a recap tells, what it keeps back, and how long it grows."""

import json
import os

import pytest

from ledger import RefusedError
from projections.exports.recap.session import recap_of, recap_page
from projections.narration.narrative import Aside
from projections.view import View
from tests.support.game import ROOT
from tests.support.random_play import play_randomly

SALT_BELL = ROOT / "examples" / "salt-bell.ledger"
PARTY = """
    actor Mira player Ana STR 5 AGI 6 FIT 9
    actor Odo player Ben STR 9 AGI 3 FIT 9
    actor Guard x12 STR 3 AGI 1 FIT 1
    counter Mira,Odo gold 100
"""
PARTY_2D6 = """
    actor Sasha player Bo melee +3 stealth +3 hp 12
    actor Wolf melee +1 hp 2
"""
ROUND = "pass all\nreveal\nresolve\n"


def told(game, viewer="public", session=None, **options):
    page = recap_page(recap_of(game.view(viewer), session, **options))
    return "\n".join(line.text for line in page.lines)


def body(game, *arguments, **options):
    """Less the heading and the byline."""
    return [line for line in told(game, *arguments, **options).splitlines()[2:] if line]


def blow(target):
    return f"play Odo strike STR 9 at {target}\n{ROUND}"


def test_the_command_tells_the_latest_session_without_secrets(cli):
    cli("run", str(SALT_BELL))

    def recap(*options):
        return " ".join(cli("recap", *options).out.split())

    assert recap().startswith("Session 3: Gull Rock The Salt Bell, Friday 27 September 2024.")
    public, anas, gms = (recap("--session", "1", *as_) for as_ in ([], ["--as=Ana"], ["--as=gm"]))
    assert "As the whole table knows it." in public
    assert "Vell" not in public
    assert "toll wagon" not in public
    assert 'Note to Ana: "The cart tracks' in anas
    assert "Vell" not in anas
    assert "not for the players" in gms
    assert "Vell is his brother" in gms

    data = json.loads(cli("recap", "--json").out)
    assert (data["session"], data["date"], data["viewer"]) == (3, "2024-09-27", "public")
    assert data["parts"][0] == {"kind": "heading", "text": "The furnace", "scene": True}


def test_a_session_that_is_not_there_is_refused_with_the_way_out(new_game):
    game = new_game(PARTY)
    with pytest.raises(RefusedError, match="No session has begun"):
        told(game)
    game.run("session")
    assert body(game) == ["Nothing has happened that this recap could tell."]
    assert ", so far." in told(game)
    with pytest.raises(RefusedError, match="no session 2: the latest is 1"):
        told(game, session=2)


def test_gains_are_netted_and_starting_gear_is_none(new_game):
    game = new_game(f"""{PARTY}
        item Mira arrows x12
        item Mira charm armor 1 secret
        session
        actor Ilse player Cy STR 2
        item Ilse staff
        gain Mira gold 50
        pay Mira gold 20
        gain Odo gold 5
        pay Odo gold 5
        item Odo rope
        lose Odo rope
        lose Mira arrows x3
        activate Mira charm open
        raise Odo STR 1
        raise Odo AGI 2 until session
    """)
    assert body(game) == [
        "Ilse joins the party, played by Cy.",
        "Gained and lost",
        "Mira gained 30 gold (now 130); parted with arrows x3 (now 9).",
        "Odo ended with STR 10 (was 9).",
        "Still open",
        "Odo has AGI +2 until the session ends.",
    ]


def test_what_was_undone_is_not_told_though_the_undo_came_from_the_next_session(new_game):
    game = new_game(f'{PARTY}\nsession One\nnote "Kept."')
    kept = game.campaign.entry
    game.run('note "Struck."\ngain Mira gold 5\nsession Two\nshow Guard1')
    game.run(f'undo to {kept}\nnote "Instead."\nsession Again')
    assert body(game, session=1) == ['"Kept."', '"Instead."']
    assert told(game).startswith("Session 2: Again")


def test_a_fight_names_its_sides_and_an_amendment_changes_its_end(new_game):
    game = new_game(f"""{PARTY}
        actor Tam STR 6 FIT 2
        actor Clerk STR 1 FIT 1
        hand Odo Tam Guard Clerk
        play Odo strike STR 9 at Guard1
        play Tam strike STR 1 at Guard1
        {ROUND}
    """)
    resolution = game.campaign.entry
    game.run("end hand")
    sides = "Odo and Tam fight Guard1-12, with Clerk there too."
    assert body(game)[0] == f"{sides} After 1 Round, Guard1 is out."
    game.run(f"heal Guard1 body 5 amends {resolution}")
    assert body(game)[0].endswith("After 1 Round, nobody is out.")


def test_a_hand_over_a_break_is_open_in_one_recap_and_ends_in_the_next(new_game):
    game = new_game(f"{PARTY}\nhand Odo Guard1 Guard2\n{blow('Guard1')}session Two")
    game.run("pass Odo\nplay Guard2 strike STR 1 at Odo\nreveal\nresolve\nend hand")
    first, second = body(game, session=1), body(game, session=2)
    assert first[0].endswith("So far Guard1 is out, and it is not over.")
    assert first[-1] == "A Hand is still in play after 1 Round, with Odo, Guard1 and Guard2."
    assert second[0].startswith("Odo still fights Guard1 and Guard2.")
    assert second[0].endswith("After 2 Rounds, Guard1 is out.")
    assert "Who was met" not in second


def test_what_comes_before_and_after_a_session_is_told_once(new_game):
    game = new_game(f"""{PARTY}
        note "It is winter."
        session One
        condition Mira dazed until session
        condition Odo cursed
        end session
        note "Bring snacks."
        scene "The gate"
        session Two
        note "It is shut."
    """)
    still_open = ["Still open", "Odo is cursed."]
    first = ['"It is winter."', "After the session", '"Bring snacks."']
    assert body(game, session=1) == first + still_open
    assert body(game, session=2) == ["The gate", '"It is shut."', *still_open]


def test_a_dispute_is_open_until_it_is_settled(new_game):
    game = new_game(f'{PARTY}\nsession\ndispute 2 "Too strong."')
    assert body(game)[-1] == 'A dispute awaits a verdict: "Too strong."'
    game.run(f'settle {game.campaign.entry} rejected "No."')
    assert "dispute" not in told(game)


def test_in_2d6_the_attacks_of_a_scene_are_a_fight(new_game):
    lines = """
        scene Woods
        check Sasha stealth roll 9 for "creeping up"
        attack Wolf melee vs Sasha melee roll 3 9
        attack Sasha melee vs Wolf melee roll 11 3
        scene Camp
        check Sasha stealth roll 3 for "the sentry"
    """
    assert body(new_game(PARTY_2D6 + lines, "2d6"))[:5] == [
        "Woods",
        'Sasha succeeds at "creeping up".',
        "Sasha fights Wolf. In the end, Wolf is out.",
        "Camp",
        'Sasha fails at stealth ("the sentry").',
    ]


def test_twins_that_differ_only_in_secrets_read_alike(new_game):
    secrets = """
        actor Vell STR 6 AGI 7 FIT 3
        hide Vell
        clock Doom 2 secret
        tick Doom 2
        note "Run." to Ana
        item Mira poison secret
        counter Mira debt 5 secret
        condition Mira cursed secret
        describe Guard1 "A spy." secret
        hand Odo Guard1 Vell
        play Odo strike STR 9 at Guard1
        pass Guard1
        play Vell dodge AGI 4
        reveal
        resolve
    """
    plain = new_game(f"{PARTY}\nsession\nhand Odo Guard1\n{blow('Guard1')}")
    secretive = new_game(f"{PARTY}\nsession\n{secrets}")
    for viewer in ("public", "Ben"):
        assert body(secretive, viewer) == body(plain, viewer)
    assert all(word in told(secretive, "gm") for word in ("Vell", "Doom", "poison", "A spy."))


def test_a_long_session_keeps_to_a_page_and_says_what_it_leaves_out(new_game):
    lines = [PARTY]
    for room in range(1, 13):
        lines += [f'scene "Room {room}"', "rest Odo"]
        lines += [f'note "Thing {n} of room {room} is old, cold and damp."' for n in range(10)]
        lines += [f'note "Only for you, {room}." to Ana', f"hand Odo Guard{room}"]
        lines += [blow(f"Guard{room}"), "end hand"]
    game = new_game("\n".join(lines))
    recap, text = recap_of(game.view("Ana")), told(game, "Ana")
    assert len(text.split()) < 800
    for room in range(1, 13):
        assert f"Guard{room} is out." in text
        assert f"Only for you, {room}." in text
        assert f"Thing 9 of room {room} is old, cold and damp." in text
    notes = sum(isinstance(part, Aside) for part in recap.parts)
    assert text.endswith(f"this leaves out {132 - notes} notes.")
    whole = recap_of(game.view("Ana"), whole=True)
    assert (sum(isinstance(part, Aside) for part in whole.parts), whole.left_out) == (132, 0)


def test_a_long_note_is_cut_only_when_the_page_is_full(new_game):
    saga = "And then some. " * 130 + "The end."
    game = new_game(f'session\nnote "{saga}"')
    assert saga in told(game)
    game.run(f'note "{saga}"')
    assert told(game).count(' [...]"') == 2
    assert told(game, whole=True).count(saga) == 2


def test_a_notes_paragraphs_are_kept_and_hang_in(new_game):
    game = new_game('session\nnote "First.\\n\\nStill open"')
    lines = recap_page(recap_of(game.view())).lines[3:]
    assert [line.lead + line.text for line in lines] == ['  "First.', "    ", '    Still open"']


def test_only_the_sessions_own_entries_are_replayed(new_game, monkeypatch):
    game = new_game(f"{PARTY}\nsession\nnote a\nsession\nnote b\nsession\nnote c")
    asked, steps = [], View.steps
    monkeypatch.setattr(View, "steps", lambda *given: asked.append(given[1:]) or steps(*given))
    assert body(game, session=2) == ['"b"']
    assert asked == [(game.campaign.entry - 3, game.campaign.entry - 1)]


@pytest.mark.parametrize("system", ["no-dice", "2d6"])
@pytest.mark.parametrize("seed", range(15 if os.environ.get("LEDGER_TEST_SOAK") else 1))
def test_random_play_is_told_in_whole_sentences(new_game, system, seed):
    game = play_randomly(new_game(system=system), seed, 150).run("session")
    for session in range(1, game.campaign.table.session + 1):
        for viewer in ("public", "Ana", "gm"):
            for line in body(game, viewer, session):
                assert line == line.strip()
                assert not any(slip in line for slip in ("  ", " .", "None", "()"))


def test_a_secret_that_is_moved_aside_is_no_gain_or_loss(new_game):
    game = new_game(f"""{PARTY}
        item Mira dagger strike +1
        item Odo dagger strike +3 x2 secret
        counter Mira gems 9
        counter Odo gems 50 secret
        session
        gain Odo gems 1
        lose Odo dagger x1
        as Ana "give Mira dagger to Odo"
        as Ana "pay Mira gems 4 to Odo"
    """)
    assert "Odo gained 4 gems (now 4) and the dagger." in told(game)
    assert (
        "Odo gained 1 gems (2) (now 51, secret), 4 gems (now 4) and the dagger; parted with"
    ) in told(game, "Ben")


def test_the_purse_of_one_who_returns_is_no_gain(new_game):
    game = new_game(PARTY + "retire Odo\nsession\nretire Mira\nreturn Mira,Odo\ngain Odo gold 5")
    assert [line.strip("- ") for line in body(game) if "gained" in line] == [
        "Odo gained 5 gold (now 105)."
    ]
