"""A document as one web page, which needs no other file and no network."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from string import Template

from projections.narration import document
from projections.narration.document import Block, Document, secrecy_notice
from projections.narration.narrative import Aside, Heading, Link, Phrase, Quoted
from projections.narration.render import html_charts, html_figures
from projections.narration.render.html_text import as_typed, escaped, own_words
from projections.narration.render.users_text import html_block, html_line

_LONGEST_IN_CONTENTS = 90  # characters


def _asset(*names: str) -> str:
    folder = files("projections.narration.render") / "assets"
    return "".join((folder / name).read_text("utf-8") for name in names)


def _policy_source(inline: str) -> str:
    """Return the hash by which a Content-Security-Policy allows exactly this style or script."""
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"


_STYLE = _asset("page.css", "mechanics.css", "sheet.css", "print.css")
_SCRIPT = _asset("chronicle.js")
# Only these may run, so no user's text could, even if it got past escaping.
STYLE_SOURCE, SCRIPT_SOURCE = _policy_source(_STYLE), _policy_source(_SCRIPT)


def html_file(whole: Document) -> Iterator[str]:
    """Yield a document as one file, in chunks. Headings with anchors make up its contents."""
    headings = (each for each in whole.blocks if isinstance(each, Heading) and each.anchor)
    values = {
        "style": _STYLE,
        "script": _SCRIPT,
        "style_source": STYLE_SOURCE,
        "script_source": SCRIPT_SOURCE,
        "name": own_words(whole.title) + (f", session {whole.session}" if whole.session else ""),
        "title": as_typed(whole.title),
        "subtitle": escaped(whole.subtitle),
        "viewer": escaped(whole.viewer),
        "secrecy": escaped(secrecy_notice(whole.viewer)),
        "contents": "\n".join(_in_contents(each) for each in headings if each.kind != "round"),
        "receipt": escaped(whole.receipt),
    }
    head, foot = map(Template, _asset("page.html").split("$blocks\n"))
    yield head.substitute(values)
    yield from (f"{_block(block)}\n" for block in whole.blocks)
    yield foot.substitute(values)


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_IN_CONTENTS:
        return text
    return f"{text[:_LONGEST_IN_CONTENTS].rsplit(' ', 1)[0]}..."


def _in_contents(heading: Heading) -> str:
    text = escaped(heading.text.removesuffix(heading.title)) + own_words(_shortened(heading.title))
    summary = f": {escaped(_shortened(heading.summary))}" if heading.summary else ""
    return f'<li class="to-{heading.kind}"><a href="#{heading.anchor}">{text}{summary}</a></li>'


def _block(block: Block) -> str:
    match block:
        case document.Paragraph():
            return _paragraph(block)
        case Heading():
            return _heading(block)
        case document.Board():
            return html_figures.board(block)
        case document.Workings():
            return html_figures.workings(block)
        case Aside():
            return _aside(block)
        case document.Title():
            return f'<h{block.level} class="list">{_phrase(block.phrase)}</h{block.level}>'
        case document.Bullets():
            return f"<ul>{''.join(map(_list_item, block.items))}</ul>"
        case document.Anchor():
            return f'<span class="anchor" id="{block.name}"></span>'
        case document.CastList():
            return html_figures.cast(block)
        case document.SheetCard():
            return _sheet(block)
        case document.Charts():
            return html_charts.charts(block)


def _phrase(phrase: Phrase) -> str:
    return "".join([escaped(each) if isinstance(each, str) else _marked(each) for each in phrase])


def _marked(piece: Quoted | Link) -> str:
    if isinstance(piece, Link):
        return f'<a href="#{piece.anchor}">{escaped(piece.text)}</a>'
    return f"<q>{own_words(piece.text)}</q>"


def _list_item(item: Phrase) -> str:
    """Write an item. It may quote a description, so its quotations keep their emphasis."""
    pieces = (
        f'<q dir="auto">{html_line(each.text)}</q>'
        if isinstance(each, Quoted)
        else _phrase((each,))
        for each in item
    )
    return f"<li>{''.join(pieces)}</li>"


def _paragraph(paragraph: document.Paragraph) -> str:
    entries = ""
    if paragraph.entries:
        first, last = paragraph.entries
        entries = (
            f' data-entries="{first}"' if first == last else f' data-entries="{first}\u2013{last}"'
        )
    return f'<p class="{paragraph.tone}"{entries}>{_phrase(paragraph.phrase)}</p>'


def _heading(heading: Heading) -> str:
    anchor = f' id="{heading.anchor}"' if heading.anchor else ""
    text = escaped(heading.text.removesuffix(heading.title)) + own_words(heading.title)
    detail = f" <small>{escaped(heading.detail)}</small>" if heading.detail else ""
    return f'<h{heading.level} class="{heading.kind}"{anchor}>{text}{detail}</h{heading.level}>'


def _aside(aside: Aside) -> str:
    label = f'<p class="{"label" if aside.needs_label else "unseen"}">{_phrase(aside.label)}</p>'
    text = html_block(aside.text) if aside.text.strip() else ""
    return f'<div class="aside {aside.kind}" role="note">\n{label}\n{text}</div>'


def _sheet(sheet: document.SheetCard) -> str:
    lines = [
        f'<section class="handout-sheet">\n<h3 dir="auto">{as_typed(sheet.name)}</h3>',
        f'<p class="role">{escaped(sheet.role)}</p>',
        *(html_figures.description(each, "description") for each in sheet.descriptions),
    ]
    if sheet.pools:
        lines += ['<ul class="stats">', *map(html_figures.stat, sheet.pools.items()), "</ul>"]
    for label, text in sheet.facts:
        lead = f"<b>{escaped(label)}</b> " if label else ""
        lines.append(f'<p class="fact">{lead}<bdi>{_phrase(text)}</bdi></p>')
    return "\n".join([*lines, "</section>"])
