"""The 2d6 game's events. Their topics and fields are the stored format."""

from ledger.games.two_d6.events import characters, checks, combat, recovery

EVENTS = (
    characters.TwoD6ActorsAdded,
    characters.ScoresGiven,
    characters.ModifierSet,
    characters.ScoreSet,
    characters.BackgroundSet,
    checks.CheckRolled,
    checks.OppositionRolled,
    checks.AttackRolled,
    checks.RecoveryRolled,
    checks.AdvancementRolled,
    checks.SpellCast,
    checks.MishapAdded,
    checks.ActionAllowed,
    checks.ActionDenied,
    combat.CombatBegan,
    combat.InitiativeRolled,
    combat.TurnBegan,
    combat.TurnYielded,
    combat.ActionTaken,
    combat.ActionSpent,
    combat.CombatRoundEnded,
    combat.CombatJoined,
    combat.CombatLeft,
    combat.CombatEnded,
    recovery.FateDecided,
    recovery.ActorsRecovered,
    recovery.ActorSidelined,
)
