"""Each game's read side can tell every event, and can add to any of them."""

from dataclasses import replace

import pytest

from ledger.core.values import Ref
from ledger.games import all_games
from projections.games import read_side_of
from projections.narration import sentences as shared
from projections.narration.lines import Line
from projections.narration.narrative import (
    Actors,
    Quoted,
    Reason,
    Sentence,
    detail,
    figures,
    say,
    spell,
    text_of,
)


def has_sentence(tell, kind):
    return tell.dispatch(kind) is not tell.dispatch(object)


def test_every_event_is_told_in_just_one_place():
    tells = [shared.tell]
    tells += [read_side_of(game.system).narrator.tell for game in all_games()]
    for kind in {kind for game in all_games() for kind in game.events}:
        assert sum(has_sentence(tell, kind) for tell in tells) == 1, kind


def test_each_reader_lists_a_crowd_in_its_own_way():
    crowd = [Ref("", name) for name in ("W1", "W2", "W3", *"ABCDEFGH")]
    assert text_of(Actors(crowd), "json") == "W1, W2, W3, A, B, C, D, E, F, G and H"
    assert text_of(Actors(crowd), "log") == "W1-3, A, B, C, D, E, F, G and H"
    assert text_of(Actors(crowd), "chronicle") == "W1-3, A, B, C, D, E, F and 2 more"
    assert text_of(Actors(crowd[:3]), "chronicle") == "W1, W2 and W3"
    assert text_of(Actors(crowd[:3]), "recap") == "W1-3"


def test_one_sentence_gives_each_reader_the_figures_that_it_needs():
    words = "Odo is healed", figures(" of 2"), detail(" (amends entry 4)"), Reason("salve")
    assert text_of(words, "log") == 'Odo is healed of 2 (amends entry 4): "salve"'
    assert text_of(words, "chronicle") == 'Odo is healed of 2 ("salve")'
    assert spell(words, "recap") == ("Odo is healed (", Quoted("salve"), ")")


@pytest.mark.parametrize("last", ["give Mira rope to Tom", "resolve"])
def test_an_afterword_follows_even_the_events_that_a_chronicle_tells_together(new_game, last):
    def afterword(event):
        yield say("After", Quoted(event.TOPIC))

    game = new_game("""
        actor Mira player Ana AGI 3
        actor Tom player Bo AGI 3
        item Mira rope
        hand Mira Tom
        play Mira dodge AGI 1
        play Tom dodge AGI 2
        reveal
    """).run(last)
    entry = game.view().logged(game.campaign.entry).entry
    topics = [event.TOPIC for event in entry.events]
    assert {"ItemLost", "ActionResolved"} & set(topics)
    chronicler = read_side_of("no-dice").new_chronicler()
    chronicler.narrator = replace(chronicler.narrator, afterword=afterword)
    phrases = [each.phrase for each in chronicler.tell(entry.events) if isinstance(each, Sentence)]
    assert [phrase[1].text for phrase in phrases if phrase[0] == "After"] == topics
    for event in entry.events:
        assert chronicler.narrator.lines(event)[-1] == Line(f'After"{event.TOPIC}"')


def test_the_json_describes_what_the_viewer_may_see_of_cards(new_game):
    game = new_game("""
        actor Mira player Ana STR 4 AGI 3
        actor Brute STR 3
        activate Mira dodge AGI 2 veiled
        hand Mira Brute
        play Mira strike STR 3 at Brute
    """)
    own, public = game.sheet("Mira", "Ana"), game.sheet("Mira", "public")
    assert own["active"][0]["description"] == "dodge (AGI 2, maintained) [veiled]"
    assert public["active"][0]["description"] == "dodge [veiled]"
    (play,) = own["plays"]
    assert (play["description"], play["particulars"]) == ("strike STR 3 at Brute", "at Brute")
