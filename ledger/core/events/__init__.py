"""Events that every game shares. Their topics and fields are the stored format."""

from ledger.core.event import Event
from ledger.core.events import actors, corrections, harm, items, sessions

# Each game adds its own ActorsAdded.
SHARED_EVENTS: tuple[type[Event], ...] = (
    sessions.CampaignCreated,
    sessions.SessionStarted,
    sessions.SessionEnded,
    sessions.SceneSet,
    sessions.RoundBegan,
    sessions.NoteAdded,
    actors.ActorsAppeared,
    actors.ActorRenamed,
    actors.PlayerSet,
    actors.ActorsRetired,
    actors.GroupFormed,
    items.ItemGained,
    items.ItemLost,
    items.ItemBroken,
    items.ItemRepaired,
    harm.DamageDealt,
    harm.DamageHealed,
    harm.StatSet,
    corrections.EntriesStruck,
    corrections.DisputeRaised,
    corrections.DisputeSettled,
)
