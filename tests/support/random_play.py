"""Seeded random lines for either game: mostly legal ones, and plenty that are not."""

import random

from ledger import MalformedError, RefusedError
from ledger.games.no_dice.stats import STATS
from ledger.notation.lexer import quote

SETUP = {
    "no-dice": """
        card blast relevant WIL secondary QUI opposing AGI ability area damage body
        card burn relevant STR opposing AGI maintainable damage body
        card ward relevant WIL secondary QUI maintainable guards strike,shoot,burn
        card mend relevant KNO heals body
        card darkness relevant PRE maintainable hinders shoot,observe
        actor Mira player Ana STR 5 AGI 4 FIT 3 QUI 3 INT 3 WIL 5 KNO 3 PRE 2
        actor "Zoë D'Arcy" player Bo STR 6 AGI 3 FIT 2 QUI 2 INT 2 WIL 3 KNO 4 PRE 3
        actor Brute STR 9 AGI 2 FIT 2 INT 2 WIL 2 PRE 2
        actor Guard x2 STR 4 AGI 2 FIT 1 INT 3 QUI 1 WIL 2
        actor Fire environment STR 5 PRE 3 FIT 4
        item Mira,Brute,Guard sword strike +2
        item Mira,Guard mail armor 1
        item "Zoë D'Arcy" charm armor 1 secret
        ability Mira,Brute blast 4
    """,
    "2d6": """
        character Mira player Ana shape 6 agility 9 mind 4 soul 7 stealth 3 melee 1 magical 1
        actor "Zoë D'Arcy" player Bo stealth -1 melee +2 hp 8
        creature Brute medium shape 5 agility 4 melee 3 stealth 0
        actor Guard x2 melee +1 stealth +1 hp 4
        item Mira,Brute,Guard sword
        item Mira,Guard mail armor 2
        item "Zoë D'Arcy" charm armor 1 secret
    """,
}
TEXTS = (
    "plain",
    'a "quoted" word, and a \\ too',
    "two\n\nparagraphs \U0001f409",
    "=1+1",
    "<script>alert(1)</script> **bold** | [a](b)",
    "\x1b[31mred\u202e",
    "secret",
)
NAMES = ("Osric", "at", "Old Tom", "<b>x</b>", "=SUM(A1)", "3rd", "Ünal", "hard")


class RandomPlayer:
    def __init__(self, seed, *, corrections=True):
        self.random = random.Random(seed)
        self.corrections = corrections

    def one(self, options):
        options = list(options)
        return self.random.choice(options) if options else "Nobody"

    def maybe(self, text, chance=0.3):
        return f" {text}" if self.random.random() < chance else ""

    def points(self, highest):
        return self.one([self.n(highest), self.n(highest), f"d{highest}", "d4!-1"])

    def n(self, highest=3):
        return self.random.randint(1, highest)

    def text(self):
        return quote(self.one(TEXTS))

    def line(self, campaign):
        self.table = campaign.table
        roll = self.random.random()
        if campaign.redoable and self.random.random() < 0.5:
            return self.one(["redo", "redo", f"undo {self.text()}"])
        if roll < 0.04:
            return self._mangled(self._shared(campaign))
        if roll < 0.2:
            return self._shared(campaign)
        if roll < 0.32:
            return self._between_fights(campaign)
        if self.table.contests and self.random.random() < self._urge_to_split():
            return self._split(campaign)
        return self._two_d6() if campaign.system == "2d6" else self._no_dice()

    def _urge_to_split(self):
        if self.table.contest is None:
            return 0.6
        return 0.02 if self.table.round_under_way() else 0.15

    def _split(self, campaign):
        if self.table.set_aside and self.n() > 1:
            return f"cut {self.one([self.actor(), *(c.address for c in self.table.set_aside)])}"
        return self._combat("") if campaign.system == "2d6" else self._hand()

    def _seats(self):
        """Two to four Actors, who are nearly always free to begin a contest."""
        actors = [actor for actor in self.table.actors.values() if not actor.out]
        if self.n(10) > 1:
            actors = [actor for actor in actors if not self.table.contest_of(actor)]
        chosen = self.random.sample(actors, min(len(actors), self.one([2, 3, 4, 4])))
        return [quote(actor.name) for actor in chosen]

    def _hand(self):
        first, *others = self._seats() or ["Nobody"]
        return (
            f"{self.one(['hand', 'hand', 'sequence'])} {first}{self.maybe('vs')} {' '.join(others)}"
        )

    def _death_or_return(self):
        dead = [actor for actor in self.table.actors.values() if actor.dead]
        if dead and self.n(4) > 1:
            return self.one(
                [f"return {self.actor(dead)}", f"give {self.actor(dead)} all to {self.actor()}"]
            )
        kill = f"kill {self.actor()}" + self.maybe(f"for {self.text()}")
        return self.one([kill, kill, f"return {quote(self.one(NAMES))}"])

    def _combat(self, rolls):
        cast = self._seats()
        return f"combat {','.join(cast[::2])} vs {','.join(cast[1::2])}{rolls}"

    def _mangled(self, line):
        words = line.split()
        words[self.random.randrange(len(words))] = self.one(["", "-1", "at", "9999", '"', "x"])
        return " ".join(words) or "x"

    def actor(self, among=None):
        actors = among or list(self.table.actors.values())
        return quote(self.one(actors).name) if actors else "Nobody"

    def who(self, among=None):
        roll = self.random.random()
        if roll < 0.12:
            return quote(self.one(group.name for group in self.table.groups.values()))
        return self.actor(among) + (f",{self.actor(among)}" if roll < 0.2 else "")

    def item(self):
        return self.one(["sword", "mail", "charm"])

    def today(self, campaign):
        """The lines by which an amendment makes up a difference."""
        stat = "hp" if campaign.system == "2d6" else "FIT"
        lines = [
            f"{self.one(['damage', 'heal'])} {self.actor()} {stat} {self.n()}",
            f"gain {self.actor()} gold {self.n()}",
            f"item {self.actor()} arrows x{self.n()}",
            f"lose {self.actor()} {self.item()} x1",
        ]
        return (
            " ".join(map(quote, self.random.sample(lines, self.n()))) if self.n(5) > 1 else "none"
        )

    def _shared(self, campaign):
        entry = self.random.randint(max(1, campaign.entry - 8), campaign.entry)
        amends = self.maybe(f"amends {entry}")
        lines = [
            f"note {self.text()}{self.maybe('secret')}{amends}",
            f"scene {self.text()}{self.maybe(f'with {self.who()}')}{self.maybe('secret')}",
            self.one([f"session{self.maybe(self.text(), 0.7)}", "end session"]),
            f"rename {self.actor()} {quote(self.one(NAMES))}",
            f"item {self.who()} {self.item()} armor {self.n()}{self.maybe('secret')}",
            f"give {self.actor()} {self.item()} to {self.actor()}",
            f"{self.one(['lose', 'break', 'repair', 'repair'])} {self.who()} {self.item()}",
            f"set {self.actor()} player {self.one(['Ana', 'Bo', 'gm'])}",
            f"group Band {self.one(['', 'add ', 'remove '])}{self.who()}",
            f"{self.one(['ally', 'ally', 'foe'])} {self.who()}",
            self._death_or_return(),
        ]
        if len(self.table.actors) > 5:
            lines.append(f"retire {self.actor()}")
        sheet = (
            "melee +1 stealth +2 hp 6" if campaign.system == "2d6" else "STR 5 AGI 3 FIT 2 INT 2"
        )
        lines.append(f"actor {quote(self.one(NAMES))}{self.maybe('x2')} {sheet}")
        if self.corrections:
            today = self.today(campaign)
            lines += [
                f"undo{self.maybe(self.text(), 0.6)}",
                f"undo to {max(entry, 16)} {self.text()}",
                f"dispute {self.one([entry, self.table.address or 1])} {self.text()}",
                f'dispute {entry} {self.text()} whatif "pass all"',
                f'amend {entry} "rest Mira" {self.one(["open", "secret", ""])} today {today}',
                f"settle last {self.one(['upheld', 'rejected'])} {self.text()}",
            ]
        return self.one(lines)

    def _between_fights(self, campaign):
        secret, why = self.maybe("secret", 0.2), self.maybe(self.text())
        counter, clock = self.one(["gold", "gold", '"hero points"']), self.one(["Alarm", "clock"])
        condition, until = self.one(["stunned", "rounds"]), self.one(["scene", "session"])
        if campaign.system == "2d6":
            number, changed = self.one(["melee", "hp", "shape"]), self.one(["melee", "all"])
        else:
            number, changed = self.one(STATS[:3]), self.one(["strike", "AGI", "all"])
        subject = self.one([self.actor(), self.who(), self.item(), '"The Marsh"'])
        to, lasting = self.maybe(f"to {self.actor()}", 0.6), self.maybe(f"until {until}", 0.7)
        holders = [actor for actor in self.table.actors.values() if actor.counters]
        readers = self.maybe(self.one(["to Ana", "to Ana,Bo"]))
        lines = [
            f"counter {self.who()} {counter} {self.n(9)}{self.maybe('max 12')}"
            + (secret or self.maybe("open")),
            f"gain {self.who()} {counter} {self.n(9)}{why}",
            f"pay {self.who(holders)} {counter} {self.n(4)}{to}{why}",
            self.maybe(f"counter {self.actor(holders)} {counter} none") or f"rest {self.who()}",
            f"clock {clock} {self.n(6) - 1}{secret or self.maybe('open')}",
            f"tick {clock} {self.one(['', '2', '-1'])}{why}",
            f"item {self.who()} arrows x{self.n(9)}{self.maybe('secret', 0.1)}",
            f"give {self.actor()} arrows x{self.n()} to {self.actor()}",
            f"lose {self.who()} arrows x{self.n()}",
            f"condition {self.who()} {condition} {changed} {self.one(['+1', '-2'])}"
            + self.maybe("no-action", 0.2)
            + self.one([f" rounds {self.n()}", f" until {until}"])
            + secret,
            f"lift {self.who()} {condition}",
            f"{self.one(['raise', 'lower'])} {self.who()} {number} 1{lasting}",
            f"describe {subject} {self.text()}{secret}",
            f"note {self.text()} about {subject}{readers}{secret}",
            f"show note {self.one(self.table.prepared_notes or [2])}{readers}",
            f"say {self.actor()} {self.text()}{secret}",
            f"roll {self.actor()} {self.one(['2d4!', '5d6>=4', 'd20+1 adv'])}{self.maybe('vs 3')}",
            f"roll {self.one(['3d6', 'd20+5', '4dF', '4d6kh3-d4'])}{self.maybe('is 3')}{secret}",
            f"session{self.maybe(self.text())} on 2024-05-{self.n(28)}",
        ]
        amount, among = self.one([self.n(9), "all"]), f"{self.who()},{self.actor()}"
        lines += [
            f"share {self.actor(holders)} {counter} {amount} among {among}{why}",
            self.one([f"pay {self.actor(holders)} {counter} all{to}", "stash Cart"]),
            self.one([f"give {self.actor()} all to {self.actor()}{why}", self._as_player(counter)]),
        ]
        if len(self.table.actors) < 12:
            lines.append(f"spawn {self.actor()}{self.maybe('x2')}{self.maybe('as Orc')}")
        return self.one(lines)

    def _as_player(self, counter):
        giver = self.one(self.table.actors.values())
        what = self.one([f"pay {{}} {counter} {self.n(4)}", f"give {{}} {self.item()}"])
        line = f"{what.format(quote(giver.name))} to {self.actor()}"
        return f"as {giver.player or 'Ana'} {quote(line)}"

    def _two_d6(self):
        def side():
            situation = self.maybe(self.one(["easy", "hard", "+1", "-3"]))
            modifiers = self.one(["melee", "stealth", "melee,stealth", "unskilled", ""])
            return f"{self.actor()} {modifiers}{situation}{self.maybe('with sword', 0.2)}"

        def roll():
            return self.one(["?", self.random.randint(2, 12), f"{self.n(6)}+{self.n(6)}"])

        ending = self.maybe(f"for {self.text()}") + self.maybe("secret", 0.15)
        pair = self.maybe(f"roll {roll()} {roll()}", 0.6)
        if self.random.random() < 0.6:
            return self._gist(self.maybe(f"roll {roll()}", 0.6), pair, ending)
        return self.one(
            [
                f"check {side()}{self.maybe(f'roll {roll()}', 0.6)}{ending}",
                f"check {side()}{ending}",
                f"check {self.who()} {self.one(['melee', 'juggling'])}{ending}",
                f"attack {self.who()} melee at {self.actor()}{ending}",
                f"rule recovery {self.one(['full', 'full', 'none'])}",
                f"oppose {side()} vs {side()}{pair}{ending}",
                f"attack {side()} vs {side()}{pair}{ending}",
                f"{self.one(['allow', 'deny'])} {self.actor()} {self.text()}",
                f"{self.one(['damage', 'heal', 'heal'])} {self.who()} hp {self.points(6)}",
                f"set {self.who()} {self.one(['hp 7', 'melee +2', 'lore -1'])}",
            ]
        )

    def _gist(self, roll, pair, ending):
        table, chance = self.table, self.random.random()
        fallen = [actor for actor in table.actors.values() if actor.out]
        up = [actor for actor in table.actors.values() if not actor.out]
        spell = f"{self.one(['create', 'destroy'])} {self.one(['matter', 'mind'])}"
        if chance < 0.2:
            name, score = quote(self.one(NAMES)), self.one(["shape", "agility", "mind"])
            return self.one(
                [
                    f"character {name} melee 2 stealth 1{self.maybe(f'background {self.text()}')}",
                    f"creature {name}{self.maybe('x2')} {self.one(['tiny', 'large'])} melee 1",
                    f"set {self.actor()} {self.one([f'{score} {self.n(13)}', 'background cook'])}",
                    f"check {self.actor()} {self.one([score, 'background'])}{roll}",
                    f"advance {self.actor()} {self.one(['melee', 'lore'])}{roll}",
                    f"cast {self.actor()} {spell}{roll}{ending}",
                    f"mishap {self.actor()} {self.text()}",
                ]
            )
        if fallen and chance < (0.3 if table.combat else 0.7):
            who = self.actor(fallen)
            return self.one([f"fate {who} {self.text()}", f"treat {who}", f"recover {who}{roll}"])
        if table.combat is None:
            return self._combat(pair)
        if chance < 0.42 or table.is_decided:
            others = [f"join {self.who(up)}{self.maybe(f'with {self.actor()}')}", "next"]
            return self.one([*others, f"leave {self.actor(table.combatants())}", "end combat"])
        actor = self.actor(table.yet_to_act() if chance < 0.95 else None)
        foe = self.actor(table.standing(1 - table.combat.acting))
        attack = f"attack {actor} melee vs {foe}{pair}{ending}"
        act = f"act {actor} {self.one(['move', 'defend', 'special'])}{self.maybe(self.text())}"
        return self.one(
            [attack, attack, attack, act, f"cast {actor} {spell}{roll}{ending}", "next"]
        )

    def _bid(self, card):
        if card.relevant is None:
            return f"{card.name} {self.one(['AGI', 'STR'])}"
        secondary = self.maybe(f"{card.secondary} 1", 0.2) if card.secondary else ""
        return f"{card.name} {card.relevant} {self.n(5 if card.damage else 2)}{secondary}"

    def _choice(self, card=None):
        cards = self.table.cards
        card = card or cards[self.one([*cards, "strike", "strike", "dodge", "observe"])]
        if card.relevant is None:
            return self._bid(card)
        among = self.table.participants()
        target = self.who(among) if card.takes_several_targets else self.actor(among)
        return (
            self._bid(card)
            + self.maybe(f"at {target}", 0.9 if card.opposing else 0.3)
            + self.maybe(f"with {self.item()}", 0.9 if card.arms else 0.1)
            + self.maybe(f"helping {self.actor(among)}", 0.1)
            + self.maybe("maintain", 0.5 if card.maintainable else 0.02)
            + self.maybe(f"for {self.text()}", 0.2)
        )

    def _activation(self):
        card = self.one(card for card in self.table.cards.values() if card.maintainable)
        what = self.one([self.item(), self._bid(card) + self.maybe(f"at {self.actor()}")])
        return f"activate {self.who()} {what} {self.one(['', '', 'hidden', 'veiled'])}"

    def _sheet_change(self):
        stat = self.one(STATS[:3])
        pool = self.one(["body", stat])
        active = [(a, card) for a in self.table.actors.values() for card in a.active]
        drops = [f"drop {quote(a.name)} {quote(card.name)}" for a, card in active]
        return self.one(
            [
                f"{self.one(['damage', 'heal'])} {self.who()} {pool} {self.points(5)}",
                f"heal {self.who()} body 9",
                f"{self.one(['spend', 'refund'])} {self.who()} {stat} 1{self.maybe(self.text())}",
                f"set {self.who()} {stat} {self.n(7)}",
                f"set {self.who()} {stat} none",
                f"soak {self.actor()} {' '.join(self.random.sample(STATS[:3], 2))}",
                f"ability {self.actor()} blast {self.n(4) - 1}{self.maybe('secret')}",
                f"rule ties {self.one(['simultaneous', 'reactions-first'])}",
                f"rule turn-order {self.one(['seats', 'free'])}",
                f"pace {self.one(['live', 'post'])}",
                f"rule damage {self.one(['outcome', 'outcome', 'ruled'])}",
                f"card ward relevant {self.one(['WIL', 'PRE'])} maintainable guards strike,burn",
                f"card curse relevant INT maintainable{self.maybe('hinders strike')} secret",
                f"hide {self.who()}",
                f"{self.one(['hide', 'show'])} {self.actor()}",
                self.one(drops or [self._activation()]),
                self._activation(),
            ]
        )

    def _no_dice(self):
        table, hand, roll = self.table, self.table.hand, self.random.random()
        if roll < 0.15:
            return self._sheet_change()
        if hand is None:
            card = self.one(table.cards)
            difficulty = self.maybe(f"difficulty {self.n()}", 0.5) + self.maybe("secret")
            return self.one(
                [
                    self._activation(),
                    self.one(["hand again", f"activate {self.one([self.who(), 'all'])} gear"]),
                    f"try {self.who()} AGI vs {self.actor()} STR{self.maybe('secret')}",
                    f"try {self.actor()} {card} at {self.actor()}{difficulty}",
                    f"try {self.who()} AGI{difficulty} +1 for luck"
                    + self.maybe(f"helping {self.actor()}"),
                    self._hand(),
                ]
            )
        if roll < 0.22:
            verb = self.one(["join", "leave", "withdraw", "abort", "abort", "withdraw"])
            beside = self.maybe(f"with {self.actor()}") if verb == "join" else ""
            return self.maybe(f"end {hand.kind}", 0.15) or f"{verb} {self.actor()}{beside}"
        if hand.revealed:
            cards = [(a, x.play.card) for a in table.participants() for x in a.laid]
            cards += [(a, card.name) for a, card in table.cards_in_force() if card.targets]
            if roll < 0.6 or not cards:
                return "resolve"
            actor, card = self.one(cards)
            ruling = self.one(["difficulty 1", "difficulty 3", "+2", "damage 4", "void"])
            return f"ruling {quote(actor.name)} {card} {ruling}{self.maybe(self.text())}"
        ready = table.seated() if hand.is_sequence else table.on_turn()
        if roll > 0.8:
            ready = [a for a in table.seated() if a.concealed and not a.has_played] or ready
        if not ready or (hand.is_sequence and roll < 0.5):
            return self.one(["reveal", "reveal", "reveal", "pass all"])
        if roll < 0.42:
            return self.one(["pass all", f"pass {self.actor(ready)}"])
        companion = self.maybe(f"and {self._choice(table.cards['sneak'])}", 0.15)
        return f"play {self.who(ready if roll < 0.93 else None)} {self._choice()}{companion}"


def play_randomly(game, seed, lines=200, *, corrections=True, after_each=None):
    """Set an empty campaign up and play on. `after_each(before, refusal)` follows every line."""
    game.run(SETUP[game.campaign.system])
    player = RandomPlayer(seed, corrections=corrections)
    for _ in range(lines):
        before, refusal = game.campaign, None
        line = player.line(before)
        try:
            game.record(line)
        except (RefusedError, MalformedError) as error:
            refusal = error
        if after_each:
            after_each(before, refusal)
    return game
