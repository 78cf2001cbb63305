"""No-Dice's forms."""

from commands.forms.no_dice import play, sheets, what_if

FORMS = [*play.FORMS, *sheets.HEALTH, *sheets.FORMS, *what_if.FORMS]
