"""Each game's read side can tell every event, and can add to any of them."""

from dataclasses import replace

import pytest

from ledger.games import all_games
from projections.games import read_side_of
from projections.narration import campaign_sentences
from projections.narration import sentences as shared
from projections.narration.lines import Line
from projections.narration.narrative import Quoted, Sentence, say


def has_sentence(tell, kind):
    return tell.dispatch(kind) is not tell.dispatch(object)


def test_every_event_is_told_in_just_one_place():
    tells = [shared.tell, campaign_sentences.tell]
    tells += [read_side_of(game.system).narrator.tell for game in all_games()]
    for kind in {kind for game in all_games() for kind in game.events}:
        assert sum(has_sentence(tell, kind) for tell in tells) == 1, kind


def test_the_log_names_a_whole_crowd_and_the_narrative_a_few(new_game):
    game = new_game("actor Guard x9 STR 1\nretire Guard")
    entry = game.view().logged(game.campaign.entry).entry
    narrator, six = read_side_of("no-dice").narrator, ", ".join(f"Guard{n}" for n in range(1, 7))
    assert narrator.story_of(entry.events) == [Line(f"{six}, Guard7, Guard8 and Guard9 retire.")]
    assert narrator.narrative(entry.events[0])[0].phrase == (
        f"{six} and 3 others leave the story.",
    )


@pytest.mark.parametrize("last", ["give Mira rope to Tom", "resolve"])
def test_an_afterword_follows_even_the_events_that_a_chronicle_tells_together(new_game, last):
    def afterword(event):
        yield Line(f"After {event.TOPIC}.")
        yield say("After", Quoted(event.TOPIC))

    game = new_game("""
        actor Mira player Ana AGI 3
        actor Tom player Bo AGI 3
        item Mira rope
        hand Mira Tom
        play Mira dodge AGI 1
        play Tom dodge AGI 1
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
        assert chronicler.narrator.short(event)[-1] == Line(f"After {event.TOPIC}.")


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
