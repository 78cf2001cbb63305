"""Prose as JSON, in the shapes that the manual gives for a recap's parts."""

from projections.narration.document import Bullets, Paragraph, Prose, Title
from projections.narration.lines import Json, plain
from projections.narration.narrative import Aside, Heading, text_of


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
