"""The 2d6 game's forms."""

from commands.forms.two_d6 import combat, rolls, sheets

FORMS = [*rolls.FORMS, *sheets.HEALTH, *combat.FORMS, *sheets.FORMS]
