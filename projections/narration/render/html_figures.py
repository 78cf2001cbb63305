"""Sums, dice, boards and the cast, in HTML."""

from collections.abc import Iterable
from functools import lru_cache

from ledger.core.actor import Pool
from ledger.core.subjects import Description
from projections.narration import document
from projections.narration.lines import some_of
from projections.narration.render.html_text import escaped
from projections.narration.render.users_text import html_block
from projections.narration.sums import SumRow

# Each place has a shape as well as a colour.
PIPS = {"available": "\u25cf", "bid": "\u25c6", "spent": "\u25cb", "damage": "\u2715"}
_CORNERS = ((1, 1), (3, 3), (3, 1), (1, 3), (1, 2), (3, 2))  # of a die, on a grid of four by four


def workings(block: document.Workings) -> str:
    """Draw results under one fold, each with its sum under a fold of its own."""
    results = "\n".join(_worked(each, is_open=len(block.results) == 1) for each in block.results)
    return (
        f'<details class="fold">\n<summary>{block.label}</summary>\n'
        f'<div class="workings">\n{results}\n</div>\n</details>'
    )


def _worked(worked: document.Worked, *, is_open: bool) -> str:
    summary, dice = "<summary>", ""
    if worked.dice:
        summary = '<summary class="with-dice">'
        dice = f'<span class="dice">{" vs ".join(map(_dice, worked.dice))}</span>\n'
    rows = "".join(_sum_row(*each) for each in worked.sum.laid_out())
    return (
        f'<details class="{"success" if worked.sum.success else "failure"}"'
        f'{" open" if is_open else ""}>\n{summary}<span class="what">'
        f"<b>{escaped(worked.title)}</b> <span>{escaped(worked.detail)}</span></span>\n"
        f'{dice}<span class="verdict">{escaped(worked.verdict)}</span></summary>\n'
        f"<table>\n<thead><tr><th>Term<th>Value<th>From<th>Rule</thead>\n{rows}</table>\n</details>"
    )


def _sum_row(row: SumRow, number: str, continued: bool) -> str:
    start = '<tr class="total">' if row.is_total else "<tr>"
    head = '<th scope="row" class="same">' if continued else '<th scope="row">'
    cells = f"<td>{number}<td>{escaped(row.source)}<td>{escaped(row.citation)}"
    return f"{start}{head}{escaped(row.label)}{cells}\n"


def _dice(dice: document.Dice) -> str:
    label = f"{dice.who} rolled {' and '.join(map(str, dice.faces)) or dice.natural}"
    drawn = "\n".join(map(_die, dice.faces)) or f'<b class="die">{dice.natural}</b>'
    bonus = f"\n{dice.bonus:+}" if dice.bonus else ""
    return f'<span class="throw" role="img" aria-label="{escaped(label)}">{drawn}{bonus}</span>'


def _die(face: int) -> str:
    spots = (*_CORNERS[: face - 1], (2, 2)) if face % 2 else _CORNERS[:face]
    circles = "".join(f'<circle cx="{x}" cy="{y}" r=".38"/>' for x, y in spots)
    return f'<svg class="die" viewBox="0 0 4 4">{circles}</svg>'


def board(block: document.Board) -> str:
    """Draw a board. The one that closes a Hand has the key to the pips."""
    classes, key = "board", ""
    if block.closing:
        places = (f'<span><i class="{p}">{PIPS[p]}</i> {p}</span> ' for p in block.places)
        classes, key = "board closing", f'<p class="key" aria-hidden="true">{"".join(places)}</p>\n'
    return (
        f'<figure class="{classes}" data-hand="{escaped(block.hand)}">\n'
        f"<figcaption>{escaped(block.label)}</figcaption>\n"
        f"{_actors(block.actors, block.hand_word)}\n{key}</figure>"
    )


def cast(block: document.CastList) -> str:
    """Draw the cast, and the clocks."""
    lines = ['<div class="cast">', _actors(block.actors, "")]
    if block.others:
        lines.append(f"<p>Run by the GM: {escaped(', '.join(block.others))}.</p>")
    elif not block.actors:
        lines.append("<p>Nobody has appeared yet.</p>")
    if block.clocks:
        lines.append(_fact("Clocks", block.clocks))
    return "\n".join([*lines, "</div>"])


def _actors(boxes: Iterable[document.ActorBox], hand_word: str) -> str:
    return "\n".join(['<div class="seats">', *(_actor(box, hand_word) for box in boxes), "</div>"])


@lru_cache(maxsize=4096)  # many Actors look the same from one Round to the next
def _actor(box: document.ActorBox, hand_word: str) -> str:
    name, standing = escaped(some_of(box.names)), escaped(", ".join(box.standing))
    lines = ['<div class="seat">', f'<p class="name"><b>{name}</b> {standing}</p>']
    lines += [description(each, "portrait") for each in box.descriptions]
    if box.pools:
        lines.append(f'<ul class="pools">{"".join(map(_pool, box.pools))}</ul>')
    elif box.pools is None and hand_word:
        each = " by each" if len(box.names) > 1 else ""
        taken = f" <b>{box.damage_taken} damage</b> taken{each} in this {hand_word}."
        lines.append(f'<p class="masked">Pools not shown.{taken if box.damage_taken else ""}</p>')
    lines += [_fact(fact.label, fact.texts) for fact in box.facts if fact.texts]
    return "\n".join([*lines, "</div>"])


def description(described: Description, css_class: str) -> str:
    """Draw an Actor's description, which is marked if it is secret."""
    mark = "<b>Secret:</b>" if described.secret else ""
    return f'<div class="{css_class}">{mark}{html_block(described.text)}</div>'


def _fact(label: str, texts: Iterable[str]) -> str:
    spans = "".join(f" <span>{escaped(text)}</span>" for text in texts)
    return f'<p class="cards"><b>{escaped(label)}</b>{spans}</p>'


@lru_cache(maxsize=4096)
def _pool(shown: document.PoolShown) -> str:
    pool, counts = shown.pool, document.bar_cells(shown.pool).items()
    pips = "".join(f'<i class="{place}">{PIPS[place] * n}</i>' for place, n in counts if n)
    start, remark = ('<li class="changed">', ", changed") if shown.changed else ("<li>", "")
    return (
        f"{start}<b>{escaped(shown.stat)}</b>\n"
        f'<span class="pips" role="img" aria-label="{pool_in_words(pool)}{remark}">{pips}</span>'
        f'<span aria-hidden="true">{pool.available}/{pool.maximum}</span></li>\n'
    )


def stat(named: tuple[str, Pool]) -> str:
    """Draw one Stat of a sheet, in numbers."""
    name, pool = named
    away = "".join(f'\n<small class="away-{p}">{n} {p}</small>' for p, n in _points_away(pool))
    left = f'<span class="left">{pool.available}<small>/{pool.maximum}</small></span>'
    return f"<li><b>{escaped(name)}</b> {left}{away}</li>"


def pool_in_words(pool: Pool) -> str:
    """Return a pool as `3 of 6 available, 2 spent, 1 damage`."""
    away = (f"{points} {place}" for place, points in _points_away(pool))
    return ", ".join([f"{pool.available} of {pool.maximum} available", *away])


def _points_away(pool: Pool) -> list[tuple[str, int]]:
    places = {"bid": pool.bid, "spent": pool.spent, "damage": pool.damage}
    return [(place, points) for place, points in places.items() if points]
