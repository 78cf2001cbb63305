"""A campaign as linked Markdown pages, which open as an Obsidian vault."""

from collections.abc import Iterator

from projections.exports.chronicle.document import Chronicle
from projections.exports.formats import File, Views
from projections.exports.vault.contents import Contents
from projections.exports.vault.markup import chunks_of
from projections.exports.vault.page_index import PageIndex
from projections.exports.vault.session_pages import index_blocks, session_blocks
from projections.exports.vault.subject_pages import SubjectPage
from projections.progress import Progress
from projections.queries.about import build_subject_report
from projections.queries.sessions import session_of


def vault_files(
    views: Views, viewer: str, session: int | None, progress: Progress
) -> Iterator[File]:
    view = views(viewer)
    with view.reading():
        chronicle = Chronicle(view, session)
        page_index = PageIndex(chronicle.span, lambda done, total: progress(done, 2 * total))
        contents = Contents(page_index, session)
        sessions = [session_of(view, number) for number in contents.sessions]
        yield (
            contents.index.path,
            chunks_of(index_blocks(contents, page_index, chronicle, sessions)),
        )
        for done, each in enumerate(sessions, len(sessions) + 1):
            blocks = session_blocks(contents, page_index, each)
            yield contents.sessions[each.number].path, list(chunks_of(blocks))
            progress(done, 2 * len(sessions))  # the second half, as each is read again
        for page, meaning in contents.subjects():
            subject = SubjectPage(contents, page, build_subject_report(page_index, meaning))
            yield page.path, chunks_of(subject.blocks())
