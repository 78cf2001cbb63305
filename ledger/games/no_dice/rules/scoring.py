"""Working out the terms of one Outcome Score (R1 to R6)."""

from collections.abc import Callable, Sequence

from ledger.core.active_card import ActiveCard
from ledger.core.rules.conditions import condition_terms
from ledger.core.values import Basis, Term, points_of
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.cards import Card
from ledger.games.no_dice.rules.actions import Member, is_void, rulings_on
from ledger.games.no_dice.table import NoDiceTable
from ledger.games.no_dice.values import total

Terms = tuple[Term, ...]
Held = tuple[NoDiceActor, ActiveCard]


def conditions_on(actor: NoDiceActor, card: Card) -> Terms:
    """Return the terms of the conditions that name the card or its Relevant Stat (E5)."""
    return condition_terms(actor, card.name, *filter(None, [card.relevant]))


def _unpaid(actor: NoDiceActor, member: Member, stat: str) -> Terms:
    """Return a term that takes off the points of a bid that no Pause has paid for (S3)."""
    owed = sum(points_of(stat, laid.owed) for laid in actor.laid if laid.play == member.play)
    return (Term("unpaid", -owed, "S3", "house", actor.ref, stat),) if owed else ()


class Scorer:
    """Scores one Action against the table as it stood when the Phase began (R7)."""

    def __init__(self, table: NoDiceTable) -> None:
        self.table = table
        self.used: list[Held] = []  # Active Cards that changed the sum, and so turn up (R8)
        self.counters = 0  # how many Actors countered it (R5)

    def strength_of(self, actor: NoDiceActor, card: ActiveCard) -> int:
        if card.strength is not None:
            return card.strength
        kept_up = card.points[0].points + actor.bonus(card.item, card.name)  # H11
        return kept_up + total(conditions_on(actor, self.table.cards[card.name]))

    def item_terms(self, actor: NoDiceActor, item: str | None, card: str, rule: str) -> Terms:
        if not (bonus := actor.bonus(item, card)):
            return ()
        if active := actor.active_card(item, is_item=True):
            self.used.append((actor, active))
        return (Term("item", bonus, rule, actor=actor.ref, name=item),)

    def own_strength(self, member: Member, card: str) -> Terms:
        """Return the terms of one Actor's Strength (R1)."""
        actor = self.table.actors[member.actor]
        if member.play is not None:
            bid, item = member.play.bids[0], member.play.item
            first = Term("bid", bid.points, "R1", actor=actor.ref, name=bid.stat)
        elif active := actor.active_card(card):
            bid, item = active.points[0], active.item
            first = Term("maintained", bid.points, "H11", "house", actor.ref, bid.stat)
        modifiers = (
            Term("modifier", ruling.value, "R1", "ruling", actor.ref, ruling.reason)
            for ruling in rulings_on(self.table, [actor.id], card, "modifier")
        )
        conditions = conditions_on(actor, self.table.cards[card])
        unpaid, items = _unpaid(actor, member, bid.stat), self.item_terms(actor, item, card, "R1")
        return (first, *unpaid, *items, *conditions, *modifiers)

    def strength(self, members: Sequence[Member], card: str) -> Terms:
        """Return the terms of the strongest member, with 1 for each helper (R6)."""
        highest = max((self.own_strength(member, card) for member in members), key=total)
        if len(members) == 1:
            return highest
        return (*highest, Term("cooperation", len(members) - 1, "R6", "house"))

    def opposing_stat(self, card: Card, targets: list[NoDiceActor], rule: str) -> Terms | None:
        stat = card.opposing or ""
        able = [target for target in targets if stat in target.stats]  # P1
        if not able:
            return None
        hardest = max(able, key=lambda target: target.stats[stat].current)
        basis: Basis = "house" if len(able) > 1 else "game"
        return (Term("stat", -hardest.stats[stat].current, rule, basis, hardest.ref, stat),)

    def difficulty(
        self,
        actors: list[str],
        card: Card,
        targets: list[NoDiceActor],
        watchers: list[NoDiceActor],
    ) -> Terms | None:
        """Return the terms of the Difficulty, or None if the GM has to rule one (R2)."""
        if ruled := rulings_on(self.table, actors, card.name, "difficulty"):
            return (Term("ruled", -ruled[-1].value, "R2", "ruling", name=ruled[-1].reason),)
        if card.countered_by and (counter := self._counter(card.countered_by, watchers)):
            return counter
        if card.opposing is None:
            return (Term("unopposed", 0, "R2", "house"),)
        return self.opposing_stat(card, targets, "R2")

    def _counter(self, name: str, targets: list[NoDiceActor]) -> Terms:
        """Return the Difficulty that the Targets' counter cards make (R5)."""
        counters: list[Terms] = []
        for target in targets:
            if target.out or (strength := self._counter_strength(target, name)) is None:
                continue
            terms = [Term("counter", -strength, "R5", actor=target.ref, name=name)]
            for hindrance in self.hindrances([target], name):
                if eased := min(-hindrance.value, strength):
                    strength -= eased
                    by, card = hindrance.actor, hindrance.name
                    terms.append(Term("counter-hindered", eased, "R5", "house", by, card))
            counters.append(tuple(terms))
        self.counters = len(counters)
        if len(counters) < 2:
            return counters[0] if counters else ()
        helpers = Term("counter-cooperation", 1 - len(counters), "R6", "house", name=name)
        return (*min(counters, key=total), helpers)

    def _counter_strength(self, actor: NoDiceActor, name: str) -> int | None:
        if actor.stopped_by or is_void(self.table, actor.id, name):
            return None
        for laid in actor.laid:
            if laid.revealed and laid.play.card == name:
                return max(0, total(self.own_strength(Member(actor.id, laid.play), name)))
        active = actor.active_card(name)
        if active is None or active.masked:
            return None
        self.used.append((actor, active))
        return max(0, self.strength_of(actor, active))

    def _active_terms(self, kind: str, applies: Callable[[NoDiceActor, ActiveCard], bool]) -> Terms:
        """Return a term for each Active Card that applies, counting a joint one once (R3)."""
        teams: dict[tuple[str, str], list[Held]] = {}
        for owner, card in self.table.cards_in_force():
            if applies(owner, card) and not is_void(self.table, owner.id, card.name):
                key = (card.name, card.joint or f"alone {owner.id}")
                teams.setdefault(key, []).append((owner, card))
        terms = []
        for team in teams.values():
            owner, card = max(team, key=lambda held: self.strength_of(*held))
            if (strength := self.strength_of(owner, card) + len(team) - 1) > 0:
                self.used += team
                terms.append(Term(kind, -strength, "R3", "house", owner.ref, card.name))
        return tuple(terms)

    def hindrances(self, actors: list[NoDiceActor], card: str) -> Terms:
        ids = {actor.id for actor in actors}

        def hinders(owner: NoDiceActor, active: ActiveCard) -> bool:
            aimed = any(target.id in ids for target in active.targets)
            if not active.targets:  # it hinders all who are near
                aimed = not self.table.set_aside_with(owner)
            return card in self.table.cards[active.name].hinders and owner.id not in ids and aimed

        return self._active_terms("hinder", hinders)

    def _protection(self, card: Card, target: NoDiceActor) -> Terms:
        def guards(owner: NoDiceActor, active: ActiveCard) -> bool:
            guarded = [each.id for each in active.targets] or [owner.id]
            return card.name in self.table.cards[active.name].guards and target.id in guarded

        armor = []
        for active in target.active:
            item = target.item(active.name) if active.is_item else None
            if card.damage == "body" and item and item.armor and not item.broken:
                self.used.append((target, active))
                armor.append(Term("armor", -item.armor, "R3", "house", target.ref, item.name))
        return (*armor, *self._active_terms("guard", guards))

    def defence(self, actors: list[NoDiceActor], card: Card, targets: list[NoDiceActor]) -> Terms:
        """Return the terms of armor, guards and hindrances.

        The best protected Target counts (R3).
        """
        if len(targets) > 1:
            trial = Scorer(self.table)  # so that the others' cards do not turn up
            targets = [min(targets, key=lambda target: total(trial._protection(card, target)))]
        protection = self._protection(card, targets[0]) if targets else ()
        return protection + self.hindrances(actors, card.name)
