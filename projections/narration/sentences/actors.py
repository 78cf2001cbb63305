"""Sentences for Actors who arrive, change hands, leave or die."""

from ledger.core.events import actors, deaths
from ledger.core.values import Ref
from ledger.text import join_words
from projections.narration.narrative import (
    Actors,
    Rank,
    Reason,
    Sentence,
    Telling,
    detail,
    figures,
    record,
    say,
)
from projections.narration.sentences.base import Wording, tell
from projections.narration.words import does


@tell.register
def _(event: actors.ActorsAdded, game: Wording) -> Telling:
    if (new := event.arrival.value) is None:
        return
    role = f", as {role_name}" if (role_name := game.role(new)) else ""
    each = "each " if len(new.actors) > 1 else ""
    sheet = f", {each}with {join_words(numbers)}" if (numbers := game.sheet(new)) else ""
    if new.player:
        joins = does(new.actors, "joins", "join"), f" the party, played by {new.player}"
        yield record(joins, figures(role, sheet), ".", rank=Rank.VITAL)
    else:
        yield record("The GM adds ", Actors(new.actors), f"{role}{sheet}.")


@tell.register
def _(event: actors.ActorsAppeared, game: Wording) -> Telling:
    known = detail(", now known to the players")
    yield say(does(event.actors, "enters", "enter"), " the story", known, ".", style="quiet")


@tell.register
def _(event: actors.ActorRenamed, game: Wording) -> Telling:
    if new := event.renaming.value:
        yield say(
            new.actor,
            " is now called ",
            Ref(new.actor.id, new.name),
            ".",
            rank=Rank.EVENT,
            concern="known",
        )


@tell.register
def _(event: actors.PlayerSet, game: Wording) -> Telling:
    if handover := event.handover.value:
        player, rank = handover.player or "The GM", Rank.EVENT if handover.player else None
        yield record(f"{player} now plays ", Actors(handover.actors), ".", rank=rank)


@tell.register
def _(event: actors.ActorsRetired, game: Wording) -> Telling:
    if retired := event.actors.value:
        retires = does(retired, "retires", "retire")
        yield say(retires, " from the story.", rank=Rank.VITAL, concern="party")


@tell.register
def _(event: actors.SideChanged, game: Wording) -> Telling:
    if change := event.allegiance.value:
        verbs = ("joins", "join") if change.ally else ("leaves", "leave")
        yield say(does(change.actors, *verbs), " the party's side.", rank=Rank.EVENT)


@tell.register
def _(event: deaths.ActorsDied, game: Wording) -> Telling:
    if death := event.death.value:
        dies = does(death.actors, "dies", "die"), Reason(death.reason), "."
        yield Sentence(dies, style="bad", rank=Rank.VITAL, stands_alone=bool(death.reason))


@tell.register
def _(event: deaths.ActorsReturned, game: Wording) -> Telling:
    if returning := event.returning.value:
        yield say(does(returning.actors, "returns", "return"), " to the story.", rank=Rank.VITAL)
        if returning.still_out:
            yield say(does(returning.still_out, "is", "are"), " still out.", style="notice")


@tell.register
def _(event: actors.GroupFormed, game: Wording) -> Telling:
    if group := event.group.value:
        yield record(
            f"The group {group.name} is ", Actors(group.members) if group.members else "gone", "."
        )
