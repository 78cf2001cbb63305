"""Telling whether two versions of a function differ only in the words of a refusal."""

import ast
from collections.abc import Iterator
from functools import cache
from itertools import repeat

# The arguments that are words for a person, by the name of what is called.
WORDS = {
    "rule_refusal": (1, 2),  # the first is the rule's id
    "RefusedError": (0,),
    "ExpectationError": (0,),
    "LookupError": (0,),
    "Suggestion": (0,),  # the rest are lines, by which a page finds a form or a button
    "TypingHint": (0,),
    "enforce": (2,),  # the first two are the count and its limit
}


def differ_only_in_words(original: ast.FunctionDef, mutant: ast.FunctionDef) -> bool:
    return _same([original.args, original.body], [mutant.args, mutant.body], _words_of(original))


@cache
def _words_of(function: ast.FunctionDef) -> set[ast.expr]:
    return set(_words(function, _only_for_words(function)))


def _words(function: ast.FunctionDef, variables: set[str]) -> Iterator[ast.expr]:
    """The arguments above, and whatever is assigned to the given variables alone."""
    for node in ast.walk(function):
        if isinstance(node, ast.Call):
            places = WORDS.get(ast.unparse(node.func).rpartition(".")[2], ())
            yield from (argument for place, argument in enumerate(node.args) if place in places)
        elif isinstance(node, ast.Assign):
            targets = {name.id for target in node.targets for name in _names(target)}
            if targets <= variables:
                yield node.value


def _only_for_words(function: ast.FunctionDef) -> set[str]:
    """The variables that are read only to make words, directly or through others like them."""
    reads = {name for name in _names(function) if isinstance(name.ctx, ast.Load)}
    found: set[str] = set()
    while True:
        in_words = {name for words in _words(function, found) for name in _names(words)}
        more = {name.id for name in reads} - {name.id for name in reads - in_words}
        if more == found:
            return found
        found = more


def _names(node: ast.AST) -> Iterator[ast.Name]:
    return (each for each in ast.walk(node) if isinstance(each, ast.Name))


def _same(one: object, other: object, words: set[ast.expr]) -> bool:
    """Whether two pieces of syntax are alike, whatever `other` has in place of `one`'s words."""
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other, repeat(words)))
    if not isinstance(one, ast.AST):
        return one == other
    return one in words or (
        type(one) is type(other)
        and all(_same(value, getattr(other, name), words) for name, value in ast.iter_fields(one))
    )
