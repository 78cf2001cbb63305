"""The program on a real terminal: pexpect holds the pseudo-terminal, and pyte draws its screen."""

import os
import time

import pexpect
import pyte

from tests.support.cli import PROGRAM
from tests.support.game import ROOT

UP, ENTER, TAB, BACKSPACE = "\x1b[A", "\r", "\t", "\x7f"
CTRL_C, CTRL_D, CTRL_U, CTRL_W, CTRL_Y = "\x03", "\x04", "\x15", "\x17", "\x19"
_PATIENCE_SECONDS = 60


class Terminal:
    def __init__(self, *arguments, rows=40, columns=100, **settings):
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.Stream(self._screen)
        self.written = ""  # all that was ever sent to the screen, even if it was wiped off
        self.child = pexpect.spawn(
            PROGRAM[0],
            [*PROGRAM[1:], *arguments],
            cwd=ROOT,
            env={**os.environ, "TERM": "xterm", "PYTHONUTF8": "1", **settings},
            dimensions=(rows, columns),
            encoding="utf-8",
            timeout=_PATIENCE_SECONDS,
        )
        self.child.delaybeforesend = None

    @property
    def rows(self):
        return [row.rstrip() for row in self._screen.display]

    @property
    def text(self):
        """The screen, with its wrapping taken out."""
        return " ".join(" ".join(self.rows).split())

    @property
    def cursor_row(self):
        return self.rows[self._screen.cursor.y]

    @property
    def bar(self):
        """The last row that is drawn in reverse."""
        drawn = [row for y, row in enumerate(self.rows) if self._screen.buffer[y][0].reverse]
        return drawn[-1].strip() if drawn else ""

    def press(self, keys):
        self.child.send(keys)
        return self

    def _read(self):
        try:
            output = self.child.read_nonblocking(65536, 0.1)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.written += output
        self._stream.feed(output)
        return True

    def until(self, holds):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not holds():
            if not self._read() or time.monotonic() > deadline:
                raise AssertionError("It never came to pass. The screen:\n" + "\n".join(self.rows))
        return self

    def sees(self, text):
        return self.until(lambda: text in self.text)

    def at_prompt(self, row="ledger>"):
        return self.until(lambda: self.cursor_row == row and self.bar)

    def enter(self, line, answer):
        """Type a line, and wait for its answer and the next prompt."""
        return self.press(line + ENTER).sees(answer).at_prompt()

    def ended(self):
        """The exit status."""
        self.written += self.child.read()
        return self.child.wait()

    def close(self):
        self.child.close(force=True)
