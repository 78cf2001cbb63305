"""The 2d6 game's forms."""

from commands.games.two_d6.forms import combat, rolls, sheets

FORMS = [*rolls.FORMS, *sheets.HEALTH, *combat.FORMS, *sheets.FORMS]
