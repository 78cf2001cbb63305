"""Events and prose as JSON, in the shapes that the manual gives."""

import msgspec

from ledger.core.event import Event
from ledger.core.secrets import Sealed
from projections.narration.document import Bullets, Paragraph, Prose, Title
from projections.narration.lines import Json, plain
from projections.narration.narrative import Aside, Heading, text_of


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


def block_data(block: Prose) -> Json:
    """Return a block as JSON's own types. Its text stays raw."""
    match block:
        case Heading():
            return {"kind": "heading", "text": block.text, "scene": block.kind == "scene"}
        case Title():
            return {"kind": "heading", "text": text_of(block.phrase), "scene": False}
        case Paragraph():
            return {"kind": "paragraph", "words": plain(block.phrase)}
        case Bullets():
            return {"kind": "bullets", "items": plain(block.items)}
        case Aside():
            label, private = (
                text_of(block.label) if block.needs_label else "",
                block.kind == "secret",
            )
            return {"kind": "note", "text": block.text, "label": label, "private": private}
