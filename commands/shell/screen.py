"""The shell on a terminal: the prompt, the status bar, and news from elsewhere above them."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Self

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application, get_app_session
from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.key_processor import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, HSplit, Window
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import Style
from typer.core import TyperGroup

from commands import terminal
from commands.shell.completion import LineCompleter, usage_hint
from commands.shell.history import LineHistory
from commands.shell.keyboard import Keyboard
from commands.shell.lines import strip_program_name
from commands.shell.no_echo import no_echo_prompt
from commands.shell.secrecy import text_for_screen
from commands.shell.state import ShellState
from ledger.home import home, make_home
from ledger.store.connect import connect_if_running
from ledger.store.listener import Listener
from ledger.text import counted, escape_controls
from projections.games import read_side_of
from projections.visibility import TableView

PROMPT = "ledger> "
HISTORY_FILE = "shell-history"
_MENU_ROWS = 6
_KEYS = KeyBindings()  # those that differ from prompt_toolkit's own
_STYLE = Style.from_dict(
    {"prompt": "bold", "hidden-prompt": "bold ansiyellow", "bar": "reverse", "hint": "italic"}
)


@_KEYS.add("tab")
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


@_KEYS.add(Keys.BracketedPaste)
def _paste(event: KeyPressEvent) -> None:
    """Feed pasted lines in one by one, so that a hidden prompt takes its own."""
    text = event.data.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
    first, *others = text.split("\n")
    event.current_buffer.insert_text(first)
    presses = []
    for line in others:
        presses += [KeyPress(Keys.Enter, "\r"), KeyPress(Keys.BracketedPaste, line)]
    event.key_processor.feed_multiple(presses, first=True)


@contextmanager
def _terminal_mode(*, echo: bool) -> Iterator[None]:
    """Turn the terminal's echo on or off. Between prompts it would show a bid typed ahead."""
    if sys.platform == "win32":  # its console echoes only what a program is reading
        yield
        return
    import termios

    before, by_line = termios.tcgetattr(sys.stdin), termios.ECHO | termios.ICANON
    flags = before[3] | by_line if echo else before[3] & ~by_line
    termios.tcsetattr(sys.stdin, termios.TCSANOW, [*before[:3], flags, *before[4:]])
    try:
        yield
    finally:
        with suppress(termios.error):  # the terminal may be gone
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


class Screen(Keyboard):
    """The `Keyboard` of a terminal that can draw."""

    def __init__(self, state: ShellState, program: TyperGroup) -> None:
        super().__init__()
        self._state = state
        self._history = LineHistory(make_home(home()) / HISTORY_FILE)
        self._listener = Listener(connect_if_running, self._wake)
        self._waiting: tuple[asyncio.AbstractEventLoop, Application[str]] | None = None
        self._stale = False
        self._cleanup = ExitStack()
        if isinstance(output := get_app_session().output, Vt100_Output):
            # The bar follows the prompt, so no terminal has to say where its cursor is.
            output.enable_cpr = False
        self._session: PromptSession[str] = PromptSession(
            [("class:prompt", PROMPT)],
            completer=LineCompleter(state, program),
            history=self._history,
            key_bindings=_KEYS,
            reserve_space_for_menu=_MENU_ROWS,
            style=_STYLE,
            erase_when_done=True,
        )
        rows = self._session.layout.container
        assert isinstance(rows, HSplit)
        rows.children += [self._hint(), self._bar()]

    def __enter__(self) -> Self:
        self._cleanup.enter_context(_terminal_mode(echo=False))
        self._listener.start()
        self._cleanup.callback(self._listener.stop)
        terminal.remark("Tab completes, `help` lists what can be typed, and Ctrl-D leaves.")
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def _bar(self) -> Window:
        def text() -> str:
            return f" {escape_controls(bar_text(self._state.table_view, self._state.trouble))}"

        return Window(FormattedTextControl(text), height=1, style="class:bar")

    def _hint(self) -> Window:
        control = FormattedTextControl(
            lambda: usage_hint(self._session.default_buffer.text, self._state.table_view)
        )
        return Window(control, wrap_lines=True, dont_extend_height=True, style="class:hint")

    def _wake(self, _campaign: str | None) -> None:
        """Ask for a refresh, from the listener's thread. Only the main one uses the connection."""
        self._stale = True
        if waiting := self._waiting:
            waiting[0].call_soon_threadsafe(self._refresh, waiting[1])

    def _refresh(self, app: Application[str]) -> None:
        if not self._stale or not app.is_running or app.is_done:
            return
        self._stale = False
        if news := self._state.catch_up(reconnect=self._listener.connected):
            # Not run_in_terminal, which turns the terminal's echo on while it prints.
            app.renderer.erase()
            terminal.show(news)
            sys.stdout.flush()
        app.invalidate()

    def _wait_on(self, app: Application[str]) -> None:
        self._waiting = (loop := asyncio.get_running_loop()), app
        loop.call_soon(self._refresh, app)

    def read(self) -> str:
        try:
            text = self._session.prompt(
                pre_run=lambda: self._wait_on(self._session.app), handle_sigint=False
            )
        except KeyboardInterrupt:
            text = ""
        self._history.forget_temporary()
        line = strip_program_name(text)
        shown = text_for_screen(line, self._state.table_view)
        print(PROMPT + escape_controls(text if shown == line else shown), flush=True)
        return text

    def read_hidden(self, prompt: str) -> str:
        app = no_echo_prompt(prompt, self._bar(), _STYLE)
        try:
            return app.run(pre_run=lambda: self._wait_on(app), handle_sigint=False)
        except EOFError:
            return ""

    def remember(self, line: str, *, permanent: bool) -> None:
        self._history.remember(line, permanent=permanent)

    def lent(self) -> AbstractContextManager[None]:
        return _terminal_mode(echo=True)


def bar_text(table_view: TableView | None, trouble: str | None) -> str:
    """Return the status bar's text, most important first, as a narrow terminal cuts it off."""
    parts = [trouble] if trouble else []
    if table_view is None:
        return " | ".join(parts)
    table, presenter = table_view.table, read_side_of(table_view.system).presenter
    session = f"Session {table.session}" if table.in_session else "No session open"
    parts += presenter.status_bar(table) or [session]
    if table.set_aside:
        parts.append(f"set aside: {', '.join(each.address for each in table.set_aside)}")
    if table_view.open_disputes:
        parts.append(f"{counted(len(table_view.open_disputes), 'dispute')} open")
    return " | ".join([*parts, f"entry {table_view.entry}", table_view.title])
