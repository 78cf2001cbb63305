"""Counts the taps that a job takes on a page, without ever scrolling it."""

from playwright.sync_api import Locator, expect

# Returns the control's centre, and what keeps a finger from it, if anything does.
_REACH = """control => {
  const { left, top, right, bottom } = control.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  if (left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5) {
    return { fault: `is at ${left},${top} to ${right},${bottom}, outside the viewport` };
  }
  const points = [[x, y], [x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
  const cover = points
    .map((point) => document.elementFromPoint(...point))
    .find((found) => !control.contains(found));
  if (cover === undefined) return { x, y };
  return { fault: `is under ${cover?.outerHTML.slice(0, 120)}` };
}"""


def in_view(control: Locator) -> tuple[float, float]:
    """Assert that something is wholly inside the viewport and uncovered, and return its centre."""
    expect(control).to_be_visible()
    control.page.evaluate("() => new Promise(requestAnimationFrame)")
    reach = control.evaluate(_REACH)
    assert "fault" not in reach, f"{control} {reach['fault']}"
    return reach["x"], reach["y"]


class Taps:
    """A finger: `tap = Taps()`, then `tap(control)` for each, then look at `tap.count`."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, *controls: Locator) -> None:
        for control in controls:
            expect(control).to_be_enabled()
            control.page.mouse.click(*in_view(control))
            self.count += 1
