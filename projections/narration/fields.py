"""An event's fields as JSON."""

import msgspec

from ledger.core.event import Event
from ledger.core.secrets import Sealed
from projections.narration.lines import Json, plain


def event_data(event: Event) -> Json:
    """Return the event's fields, with each part that the viewer may see opened in its place."""
    data: Json = {"type": event.TOPIC}
    for name, value in msgspec.structs.asdict(event).items():
        if not isinstance(value, Sealed):
            data[name] = value
        elif value.value is not None:
            data[name] = value.value
    if not event.concealed:
        del data["concealed"]
    return dict(plain(data))
