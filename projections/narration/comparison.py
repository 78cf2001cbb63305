"""Results as they were played, beside those of a what-if. Each is a few words under a label."""

from projections.narration.lines import Json, Line

_COLUMN = 34


def side_by_side(real: dict[str, str], imagined: dict[str, str]) -> list[Line]:
    column = max([_COLUMN, *(len(words) + 2 for words in real.values())])
    lines = [Line(f"{'As played':<{column}}What if", "heading", "  ")]
    for label in real | imagined:
        was, would = real.get(label, "-"), imagined.get(label, "-")
        lines.append(Line(label))
        row = f"{was:<{column}}{would}"
        lines.append(
            Line(row, "quiet", "  ") if was == would else Line(f"{row}  *", "notice", "  ")
        )
    return lines


def comparison_data(real: dict[str, str], imagined: dict[str, str]) -> Json:
    return {
        "changed": real != imagined,
        "results": [
            {"what": label, "real": real.get(label), "imagined": imagined.get(label)}
            for label in real | imagined
        ],
    }
