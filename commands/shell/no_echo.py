"""A prompt that shows nothing of what is typed, not even its length.

It has no prompt_toolkit Buffer, so there is nothing to draw, complete, undo, yank or recall.
"""

import re

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.styles import Style


def _keys() -> KeyBindings:
    keys, typed = KeyBindings(), list[str]()

    @keys.add(Keys.Any)
    def _character(event: KeyPressEvent) -> None:
        if event.data.isprintable():  # not an arrow, or another key's escape sequence
            typed.extend(event.data)

    @keys.add(Keys.BracketedPaste)
    def _paste(event: KeyPressEvent) -> None:
        typed.extend(" ".join(event.data.split()))

    @keys.add("backspace")
    def _rub_out(event: KeyPressEvent) -> None:
        del typed[-1:]

    @keys.add("c-w")
    def _rub_out_word(event: KeyPressEvent) -> None:
        typed[:] = re.sub(r"[^ ]+$", "", "".join(typed).rstrip())

    @keys.add("c-u")
    def _start_over(event: KeyPressEvent) -> None:
        typed.clear()

    @keys.add("enter")
    @keys.add("c-j")
    def _accept(event: KeyPressEvent) -> None:
        event.app.exit(result="".join(typed))

    @keys.add("c-c")
    @keys.add("c-d")
    def _give_up(event: KeyPressEvent) -> None:
        event.app.exit(result="")

    return keys


def no_echo_prompt(prompt: str, bar: Window, style: Style) -> Application[str]:
    text = FormattedTextControl(
        [("class:hidden-prompt", prompt), ("[SetCursorPosition]", "")], focusable=True
    )
    layout = Layout(HSplit([Window(text, dont_extend_height=True, wrap_lines=True), bar]))
    return Application(layout, style, key_bindings=_keys(), erase_when_done=True)
