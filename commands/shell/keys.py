"""The keys that differ from prompt_toolkit's own."""

from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.key_processor import KeyPress
from prompt_toolkit.keys import Keys

KEYS = KeyBindings()


@KEYS.add("tab")
def _complete(event: KeyPressEvent) -> None:
    """Complete at once. The library does it in a later task, and loses a quick typist's Tab."""
    buffer = event.current_buffer
    if buffer.complete_state is None or buffer.complete_state.complete_index is None:
        asked = CompleteEvent(completion_requested=True)
        found = list(buffer.completer.get_completions(buffer.document, asked))
        if len(found) == 1:
            buffer.apply_completion(found[0])
            buffer.insert_text("" if found[0].text.endswith("/") else " ")
            return
        buffer.complete_state = CompletionState(buffer.document, found) if found else None
    buffer.complete_next()


@KEYS.add(Keys.BracketedPaste)
def _paste(event: KeyPressEvent) -> None:
    """Feed pasted lines in one by one, so that a hidden prompt takes its own."""
    text = event.data.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
    first, *others = text.split("\n")
    event.current_buffer.insert_text(first)
    presses = []
    for line in others:
        presses += [KeyPress(Keys.Enter, "\r"), KeyPress(Keys.BracketedPaste, line)]
    event.key_processor.feed_multiple(presses, first=True)
