"""What a page asks of a phone: a screen that stays awake, and a chime that is heard."""

import pytest

from tests.faults.rig import wait_until

pytestmark = pytest.mark.long
WATCH_LOCKS = """{
    window.locks = [];
    const request = navigator.wakeLock.request.bind(navigator.wakeLock);
    navigator.wakeLock.request = async (kind) => locks[locks.push(await request(kind)) - 1];
}"""
# Chromium has no audio session, so this stands in for Safari's, and notes what is asked of it.
WATCH_SOUND = """{
    window.heard = [];
    navigator.audioSession = { set type(type) { heard.push(type); } };
    for (const [kind, name] of [[OscillatorNode, "start"], [AudioContext, "suspend"]]) {
        const real = kind.prototype[name];
        kind.prototype[name] = function () { heard.push(name); return real.call(this); };
    }
}"""


def watched(device, script):
    device.page.add_init_script(script)
    device.page.reload()
    return device.shows("live", ".seat")


@pytest.mark.parametrize(
    ("cast", "begin", "end"),
    [
        ("actor Mira player Ana AGI 3\nactor Rat STR 3", "hand Mira Rat", "end hand"),
        ("actor Mira player Ana AGI 3\nactor Rat STR 3", "sequence Mira Rat", "end sequence"),
        ("actor Mira player Ana hp 9\nactor Rat hp 3", "combat Mira vs Rat", "end combat"),
    ],
)
def test_the_screen_stays_awake_while_a_contest_is_open(sit, new_game, cast, begin, end):
    game = new_game(cast, system="2d6" if "hp" in cast else "no-dice")
    ana = sit(game, "Ana")
    ana.context.grant_permissions(["screen-wake-lock"])
    watched(ana, WATCH_LOCKS)

    def holds(*locks):
        wait_until(lambda: ana.page.evaluate("locks.map((lock) => !lock.released)") == [*locks])

    holds()
    game.record(begin)
    holds(True)
    ana.set_hidden(True)
    holds(False)
    ana.set_hidden(False).shows("live", ".seat")
    holds(False, True)
    game.record(end)
    holds(False, False)


def test_a_chime_takes_the_speaker_only_while_it_sounds(sit, party):
    party.record("end hand")
    ana = watched(sit(party, "Ana"), WATCH_SOUND).tap("Chime on my turn")
    one_chime = ["playback", "start", "suspend", "auto"]
    wait_until(lambda: ana.page.evaluate("heard") == one_chime)
    ana.open("Sheet")
    party.record("hand Mira Tom")
    wait_until(lambda: ana.page.evaluate("heard") == one_chime * 2)
