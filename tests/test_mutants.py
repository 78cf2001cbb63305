"""`make mutants` leaves aside a change to a refusal's words, and no other."""

import ast

import pytest

from tools.messages import differ_only_in_words

RULE = """
def check(actor, bid, strict=True):
    has = actor.available - 1
    name = actor.name.title()
    cause = f"{name} has {has}"
    limits.enforce(bid, 200, "points")
    if bid > has:
        raise rule_refusal("H4", cause, "Bid less." if has else "Pass.")
    if actor.out:
        raise RefusedError("Out.", rule="D4")
    raise ForbiddenError("No.", Suggestion("Try {}.", "heal"), TypingHint("Add `open`."))
"""


def is_left_aside(old, new):
    assert RULE.count(old) == 1
    original, mutant = (ast.parse(text).body[0] for text in (RULE, RULE.replace(old, new)))
    return differ_only_in_words(original, mutant)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"Bid less."', '"XXBid less.XX"'),
        ("if has else", "if has or True else"),
        ('f"{name} has {has}"', "None"),
        ("title()", "upper()"),
        ('"points"', "None"),
        ('"Out."', '"OUT."'),
        ("Try", "TRY"),
        ("Add", "ADD"),
    ],
)
def test_words_are_left_aside(old, new):
    assert is_left_aside(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"H4"', '"h4"'),
        ('"D4"', "None"),
        (', rule="D4"', ""),
        ('"H4", cause', "cause"),
        ("RefusedError", "LimitError"),
        ("bid > has", "bid >= has"),
        ("available - 1", "available + 1"),
        ("200", "201"),
        ("heal", "HEAL"),
        ("strict=True", "strict=False"),
    ],
)
def test_an_id_a_class_a_condition_and_a_number_that_decides_are_counted(old, new):
    assert not is_left_aside(old, new)
