"""Whatever happens to points and Active Cards is in the entry's events, and in its text."""

from collections import Counter
from contextlib import suppress

import pytest

from ledger import LedgerError
from ledger.core.accounts import CAMPAIGN
from ledger.core.actor import EMPTY_POOL
from ledger.core.event import postings_of
from ledger.core.events.corrections import PUTTING_BACK
from ledger.notation.lexer import quote
from projections.visibility import ViewerFilter
from tests.support.memory import Memory
from tests.support.random_play import SETUP, RandomPlayer, play_randomly

MIRA = """
    actor Mira player Ana STR 4 AGI 3 INT 3 FIT 2 WIL 1
    actor Brute STR 9 AGI 2
    item Mira mail armor 1
"""
HAND = "hand Mira Brute"
RESOLVE = "pass all; reveal; resolve"


def told(game, viewer="gm"):
    (entry,) = game.log(viewer, last=1)
    return entry["text"]


def test_a_card_that_is_dropped_on_going_out_is_in_the_events_and_the_text(new_game):
    game = new_game(
        "actor Mira player Ana AGI 3 INT 3\nactivate Mira observe INT 2\ndamage Mira body 3"
    )
    for viewer in ("public", "gm", "Ana", "all"):
        (posting,) = game.events("DamageDealt", viewer)[0]["postings"]
        changes = [(c["change"], c["card"]["name"], c["rule"]) for c in posting["cards"]]
        assert changes == [("removed", "observe", "D4")]
        assert told(game, viewer)[1:] == [
            "Mira is out.",
            "Mira's watch ends, as they are out (D4).",
            "Back to available: Mira INT 2.",
        ]


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        ("activate Mira mail; lose Mira mail", "Mira's mail is no longer Active (P4)."),
        ("activate Mira mail; retire Mira", "Mira's mail is no longer Active (P4)."),
        (
            "activate Mira observe INT 3; damage Mira INT 1",
            "Mira's observe is left with INT 2 (D3).",
        ),
        ("activate Mira observe INT 3; set Mira INT 1", "Mira's observe is left with INT 1 (D5)."),
        ("spend Mira STR 4; damage Mira STR 1", "Taken from spent points: Mira STR 1."),
        (f"activate Mira observe INT 2; {HAND}; drop Mira observe", "Spent: Mira INT 2."),
        (f"{HAND}; play Mira dodge AGI 2; {RESOLVE}", "Mira's dodge ends with the Round (R3)."),
        (
            f"{HAND}; play Mira dodge AGI 2 maintain; {RESOLVE}",
            "Mira's dodge is kept up, at the Strength of its points (H11).",
        ),
        (
            f"{HAND}; play Mira move AGI 3; pass all; reveal; damage Mira AGI 1",
            "Taken from bids: Mira AGI 1.",
        ),
        (
            f"{HAND}; play Mira move AGI 2; pass all; reveal; end hand",
            "Back to available: Mira AGI 2.",
        ),
        (
            "sequence Mira; play Mira dodge AGI 1; reveal; resolve; end sequence",
            "Mira's dodge is no longer Active (S6).",
        ),
    ],
)
def test_the_table_is_told(new_game, lines, sentence):
    assert sentence in told(new_game(MIRA).run(lines.replace("; ", "\n")), "public")


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        (f"{HAND}; play Mira move AGI 2; withdraw Mira", "Back to available: Mira AGI 2."),
        (f"{HAND}; play Mira move AGI 3; damage Mira AGI 1", "Taken from bids: Mira AGI 1."),
        (
            "activate Mira observe INT 3 veiled; damage Mira INT 1",
            "Mira's observe is left with INT 2 (D3).",
        ),
        (
            "activate Mira observe INT 2 hidden; damage Mira body 9",
            "Mira's watch ends, as they are out (D4).",
        ),
        (
            f"activate Mira observe INT 3 hidden; {HAND}; damage Mira INT 3; "
            f"play Mira move AGI 1; {RESOLVE}",
            "Mira's watch runs out of points, and ends (D3).",
        ),
    ],
)
def test_only_the_owner_is_told_of_what_lies_face_down(new_game, lines, sentence):
    game = new_game(MIRA).run(lines.replace("; ", "\n"))
    assert [sentence in told(game, viewer) for viewer in ("Ana", "gm", "public")] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("seed", [50, 51])
def test_a_viewers_postings_show_just_what_their_table_does(new_game, seed):
    """So they can hold no secret that the table keeps, and hide nothing that it shows."""
    game, moved = play_randomly(new_game(), seed, 400), 0
    for viewer in ("gm", "Ana", "public"):
        # As each entry was seen when it was new, before an undo could withdraw it.
        steps = game.ledger.history.steps_between(game.id, 2, game.campaign.entry)
        for step in ViewerFilter("", viewer).steps(steps):
            before, after = step.before.table.actors, step.after.table.actors
            if {*PUTTING_BACK, "PlayerSet"} & {event.TOPIC for event in step.entry.events}:
                continue
            pools = {key: actor.pools() for key, actor in before.items()}
            for posting in (p for event in step.entry.events for p in postings_of(event)):
                assert posting.actor.id in {*before, *after, CAMPAIGN.id}
                own = pools.setdefault(posting.actor.id, {})
                for transfer in posting.transfers:
                    own[transfer.stat] = own.get(transfer.stat, EMPTY_POOL).after(transfer)
                    moved += 1
                for stat in posting.closed:
                    del own[stat]
                if viewer != posting.owner:
                    places = {place for t in posting.transfers for place in (t.source, t.to)}
                    assert not places & {"unseen", "face-down-play", "face-down-card"}
                    assert all(c.card.face == "up" or c.card.masked for c in posting.cards)
            assert {key: pools.get(key, {}) for key in after} == {
                k: a.pools() for k, a in after.items()
            }
    assert moved > 100


def balances_on(table):
    held = [(actor.id, each) for actor in table.actors.values() for each in actor.accounts]
    held += [(CAMPAIGN.id, clock) for clock in table.clocks]
    return Counter({(holder, *each.key): each.balance for holder, each in held})


@pytest.mark.parametrize(("system", "seed"), [("no-dice", 52), ("2d6", 53)])
def test_a_viewers_postings_add_up_to_the_counters_that_they_see(system, seed):
    game, kinds = play_randomly(Memory(system), seed, 1200), Counter()
    for viewer in ("all", "gm", "Ana", "public"):
        for step in ViewerFilter("", viewer).steps(game.steps[1:]):
            topics = {event.TOPIC for event in step.entry.events}
            # These show a viewer more of what is there, or less, and move nothing.
            if viewer != "all" and {*PUTTING_BACK, "PlayerSet", "ItemGained"} & topics:
                continue
            balances = balances_on(step.before.table)
            for posting in (p for event in step.entry.events for p in postings_of(event)):
                for change in posting.accounts:
                    balances[posting.actor.id, change.kind, change.name] += change.amount
                    kinds[change.kind] += 1
            assert balances == balances_on(step.after.table), (viewer, step.entry.line.value)
    assert min(kinds[kind] for kind in ("counter", "clock", "item")) > 10


def moving_lines(player):
    """Return a line that moves gold or arrows about, or that changes what could stop it."""
    one, other, amount = player.actor(), player.actor(), player.one([player.n(9), "all"])
    has = player.one(player.table.actors.values())
    gold = has.counter("gold").balance if has.counter("gold") else 0
    limit = player.one(["none", gold + player.n(4)])
    return player.one(
        [
            f"share {one} gold {amount} among {player.who()},{other}",
            f"share {one} gold {amount} among {one},{player.who()}",
            f"pay {player.who()} gold {amount} to {other}",
            f"give {one} {player.one(['all', 'arrows x2'])} to {other}",
            f"counter {quote(has.name)} gold {gold} max {limit} {player.one(['secret', 'open'])}",
        ]
    )


def wealth_on(table):
    actors = table.actors.values()
    return (
        sum(counter.balance for actor in actors for counter in actor.counters),
        sum(quantity for actor in actors for _, quantity in actor.inventory()),
    )


@pytest.mark.parametrize(("system", "seed"), [("no-dice", 54), ("2d6", 55)])
def test_no_coin_or_item_is_made_or_lost_by_moving_it(system, seed):
    game, player, verbs = Memory(system, SETUP[system]), RandomPlayer(seed), Counter()
    game.run("stash Cart\nshow Brute Guard\ngain Cart,Mira,Guard gold 25\nitem Cart arrows x30")
    game.run("item Brute arrows x5 armor 1 secret")
    wealth = wealth_on(game.table)
    for _ in range(900):
        player.table = game.table
        line, author = moving_lines(player), player.one(["gm", "Ana", "Bo"])
        with suppress(LedgerError):
            game.record(line, author=author)
            verbs[line.split()[0], author == "gm"] += 1
        assert wealth_on(game.table) == wealth, line
        counters = [each for actor in game.table.actors.values() for each in actor.counters]
        assert all(0 <= each.balance <= (each.maximum or each.balance) for each in counters), line
    assert min(verbs[verb, is_gm] for verb in ("share", "pay", "give") for is_gm in (0, 1)) > 2
