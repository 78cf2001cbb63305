"""What a roll means, and how likely each result is (C2 to C4)."""

from fractions import Fraction

from ledger.games.two_d6.values import TARGET

WAYS = {natural: 6 - abs(natural - 7) for natural in range(2, 13)}  # out of 36


def succeeds(natural: int, bonus: int) -> bool:
    if natural in (2, 12):
        return natural == 12  # C3
    return natural + bonus >= TARGET  # C2


def rank(natural: int, bonus: int) -> tuple[int, int]:
    """Return a roll's rank in an Opposition Check. The higher wins, and equals roll again (C4)."""
    if natural in (2, 12):  # a critical ignores the bonus
        return (1 if natural == 12 else -1), 0
    return 0, natural + bonus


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
