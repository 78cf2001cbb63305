"""Filling a form in from a line that was recorded, so that it can be corrected."""

from collections.abc import Iterable, Mapping

from commands.entry.forms.fields import Given
from ledger.core.actor import Actor
from ledger.core.dice import Throw
from ledger.core.draft import Intent
from ledger.core.rules.counters import Gain, Pay, SetCounter, Share, TickClock
from ledger.core.rules.harm import Damage, Heal, TakeRest
from ledger.core.rules.items import AddItem, GiveEverything, GiveItem, LoseItem
from ledger.core.values import Ref

Answers = dict[str, object]  # by field; None leaves a field at its default


def shared_answers(intent: Intent) -> Answers | None:
    """Return what the intent's form would have been told, or None if it has no such form."""
    match intent:
        case Damage(harm, _, dice) | Heal(harm, _, dice):
            points = dice.total if isinstance(dice, Throw) else harm.amount
            return Answers(who=harm.actors, kind=harm.to, amount=points, reason=harm.reason)
        case TakeRest(actors):
            return Answers(who=actors)
        case Gain(actors, name, amount, details):
            return Answers(who=actors, name=name, amount=amount, reason=details.reason)
        case Pay(payers, name, amount, payee, details):
            paid = Answers(name=name, all=amount is None, amount=amount)
            return paid | Answers(who=payers, to=payee, reason=details.reason)
        case Share(sharer, name, amount, receivers, reason):
            shared = Answers(name=name, all=amount is None, amount=amount)
            return shared | Answers(who=sharer, among=receivers, reason=reason)
        case SetCounter(actors, name, balance, maximum, has_maximum, secret):
            most = (maximum or "") if has_maximum else None
            return Answers(who=actors, name=name, amount=balance, most=most, secret=secret)
        case TickClock(clock, change, reason):
            return Answers(name=clock.name, segments=change, reason=reason)
        case AddItem(actors, name, bonuses, armor, quantity, revision):
            answers: Answers = {f"bonus {each.name}": each.value for each in bonuses}
            answers |= Answers(cards=[each.name for each in bonuses] or None, armor=armor)
            return answers | Answers(who=actors, name=name, count=quantity, secret=revision.secret)
        case GiveItem(giver, item, receiver, quantity, reason):
            return Answers(who=giver, item=item, count=quantity, to=receiver, reason=reason)
        case GiveEverything(giver, receiver, reason):
            return Answers(who=giver, all=True, to=receiver, reason=reason)
        case LoseItem(actors, item, quantity, reason):
            return Answers(who=actors, item=item, count=quantity, reason=reason)
    return None


def as_values(answers: Mapping[str, object]) -> dict[str, Given]:
    """Return the answers as a page would send them."""

    def text(answer: object) -> str:
        return answer.name if isinstance(answer, Actor | Ref) else str(answer)

    def given(answer: object) -> Given:
        if isinstance(answer, bool | str):
            return answer
        return list(map(text, answer)) if isinstance(answer, Iterable) else text(answer)

    return {field: given(answer) for field, answer in answers.items() if answer is not None}
