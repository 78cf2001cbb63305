"""What a roll means, and how likely each result is (C2 to C4)."""

from fractions import Fraction

from ledger.games.two_d6.values import TARGET

WAYS = {natural: 6 - abs(natural - 7) for natural in range(2, 13)}  # out of 36


def succeeds(natural: int, bonus: int) -> bool:
    if natural in (2, 12):
        return natural == 12  # C3
    return natural + bonus >= TARGET  # C2


def rank(natural: int, bonus: int) -> tuple[int, int]:
    """In an Opposition Check the higher rank wins, and equal ranks are rolled again (C4)."""
    return {12: (1, 0), 2: (-1, 0)}.get(natural, (0, natural + bonus))


def chance_of_success(bonus: int) -> Fraction:
    return Fraction(sum(ways for natural, ways in WAYS.items() if succeeds(natural, bonus)), 36)


def chance_of_winning(bonus: int, against: int) -> Fraction:
    wins = losses = 0
    for mine, my_ways in WAYS.items():
        for theirs, their_ways in WAYS.items():
            first, second = rank(mine, bonus), rank(theirs, against)
            wins += my_ways * their_ways * (first > second)
            losses += my_ways * their_ways * (first < second)
    return Fraction(wins, wins + losses)
