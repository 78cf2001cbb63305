"""The receipt that a page shows: that of the latest session to have ended."""

from commands.web.page.reading import Reading
from projections.narration.lines import Json


def latest_receipt(reading: Reading) -> Json | None:
    table, view = reading.table, reading.view
    number = table.session - 1 if table.in_session else table.session
    if number < 1:
        return None
    return {"session": number, "receipt": view.receipt(view.extent(number).end)}
