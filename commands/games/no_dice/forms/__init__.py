"""No-Dice's forms."""

from commands.games.no_dice.forms import play, sheets, what_if

FORMS = [*play.FORMS, *sheets.HEALTH, *sheets.FORMS, *what_if.FORMS]
