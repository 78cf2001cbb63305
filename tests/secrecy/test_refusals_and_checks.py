"""What records nothing, such as a refusal or a checked file, gives no secret away."""

from freezegun import freeze_time

from tests.secrecy.twin_readings import NOISE
from tests.secrecy.twin_scripts import NO_DICE, twin


def test_refusals_tell_a_player_nothing_of_a_hidden_actor(new_game):
    games = [new_game(twin(NO_DICE, "Ana", second).split("no-dice")[1]) for second in (False, True)]
    for target in ("Assassin1", "Asassin", "L", "Pit", "Trap", "Friends"):
        line = f"play Mira strike STR 1 at {target}"
        assert games[0].refuses(line, author="Ana") == games[1].refuses(line, author="Ana")


def test_refusals_and_provisional_outcomes_tell_the_gm_nothing_of_a_players_cards(cli):
    told = []
    for name, hidden in (("One", "mail"), ("Two", "dodge AGI 4")):
        cli(f"new {name}")
        cli.lines(f"""
            actor Mira player Ana AGI 5 FIT 3
            actor Brute STR 9
            item Mira mail armor 2
            hand Mira Brute
            activate Mira {hidden} hidden
        """)
        refusals = [cli(line, status=1).err for line in ("play Mira move AGI 6", "drop Mira dodg")]
        cli.lines("pass Mira\nplay Brute strike STR 9 at Mira")
        told.append((refusals, cli("reveal").out))
    assert told[0] == told[1]
    assert "9 - 5 = 4" in told[0][1]


FACE_DOWN = """
    actor Mira player Ana STR 4 AGI 6 INT 4
    actor Tomas player Bo STR 4 AGI 3
    actor Brute STR 9 AGI 3
    item Mira mail armor 2
    hand Mira Tomas Brute
    activate Mira <Ana:mail|dodge AGI 2> hidden
    play Mira <Ana:climb AGI 4|strike STR 2 at Tomas>
    play Tomas <Bo:move AGI 1|climb AGI 3>
    play Brute strike STR 9 at Mira
"""
# Files that both twins refuse, by their form alone.
REFUSED_FILES = [
    "reveal\nresolve",
    "reveal\nruling Mira sneak void",
    "reveal\nexpect Mira AGI bid 0",
    "reveal\nexpect Mira strike phase 9",
    "reveal\nresolv",
    "withdraw Mira\nundo\nreveal\nresolve",
    "note first\nundo to 3 why\nredo\nreveal\nresolve",
    "withdraw Mira\nset Mira player gm\nplay Mira move AGI 7",
    "withdraw Mira\nset Mira player gm\ndrop Mira nothing",
    "expect Mira AGI available 9",
    "expect Tomas AGI bid 9",
    "expect Mira AGI bid 6",
    "expect Mira active mail",
    "drop Mira dodge",
    "withdraw Mira\nplay Mira move AGI 6",
    "end hand\nactivate Mira mail\nnonsense",
    "lose Mira mail\nwithdraw Mira\nwithdraw Tomas\npass all\nreveal\nnonsense",
]
CHECKED_FILES = [
    "note first\nreveal",
    "withdraw Mira\nset Mira player gm",
    "damage Mira AGI 5\nend hand",
    "withdraw Mira\nset Mira player Bo\nset Mira player gm",
    "end hand\ntry Brute strike at Mira",
    "undo to 7\nset Mira player gm",
]


def test_files_that_record_nothing_tell_the_gm_nothing_of_a_players_cards(
    cli, databases, monkeypatch
):
    runs = [(lines, *flags) for lines in REFUSED_FILES for flags in ((), ("--check", "--json"))]
    runs += [(lines, "--check", *flags) for lines in CHECKED_FILES for flags in ((), ("--json",))]
    told = []
    for second in (False, True):
        with databases.fresh() as url, freeze_time("2027-05-17 19:30"):
            monkeypatch.setenv("LEDGER_DATABASE_URL", url)
            cli.lines("campaign Twins no-dice" + twin(FACE_DOWN, "gm", second))
            results = {run: cli.lines(*run, status=None) for run in runs}
        told.append({run: (r.status, NOISE.sub("*", r.out), r.err) for run, r in results.items()})
    for run in runs:
        assert told[0][run] == told[1][run], run
        assert told[0][run][0] or "--check" in run, run
        assert not told[0][run][0] or run[0] in REFUSED_FILES, run


def test_checking_a_file_is_no_way_to_peek(cli):
    cli.lines("""
        campaign Peek no-dice
        actor Mira player Ana AGI 5
        actor Brute AGI 3
        hand Mira Brute
        play Mira dodge AGI 4
    """)
    peek = "pass all\nreveal\nresolve"
    assert "dodge" not in cli.lines(peek, "--check").out + cli.lines(peek, "--check", "--json").out
    assert cli.lines(peek, "--check", "--json").json["withheld"] == 2
    assert "dodge AGI 4" in cli.lines(peek, "--check", "--as", "all").out
