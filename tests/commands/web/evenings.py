"""An evening in each game, from the start page to a downloaded chronicle, with no line typed.

`sit(token, kind)` opens a device, and `look(name, device)` is called at each screen worth a look.
"""

ROSTER = b"name,player,STR,AGI,FIT,QUI,INT\nTom,Bo,5,4,3,3,2\n"


def begin(host, name, game, look):
    host.shows("Begin a campaign").type("Its name", name).tap(game)
    look("start", host)
    with host.page.expect_event("load"):
        host.tap("Begin")
    return host.shows(name, "h1")


def seat(gm, name, sit):
    """By the link that the GM's page makes."""
    link = gm.open("Seats").page.get_by_label(f"Link for {name}", exact=True).inner_text()
    return sit(link.partition("#")[2], "screen" if name == "Shared screen" else "phone")


def argue(gm, player, screen, at, supposition, look):
    """The player disputes a Round. The GM replays it for all, tries a what-if, and settles it."""
    session, _, number = at.split(".")
    rounds = player.open("Review").page.locator(".round-list a")
    rounds.filter(has_text=f"Round {number}").last.click()
    player.shows(f"Round {number}", ".replay h2").tap("Dispute")
    player.shows("Everyone at the table can read a dispute")
    player.type("What is wrong?", "That cannot be right").tap("Raise dispute").shows("open")
    look("player-replay", player)
    gm.open("Table").shows("That cannot be right", ".attention")
    look("gm-disputed", gm)
    gm.follow(f"Round {number} in session {session}").tap("Show on the shared screen")
    screen.shows("Replay: ").shows("That cannot be right")
    gm.fill(supposition, ".what-if").shows("in place of", ".effect")
    if gm.button("Next step").count():
        gm.tap("Next step")
        screen.shows("step 2 of")
    look("gm-replay", gm)
    look("screen-replay", screen)
    gm.type("Your finding", "The terms add up").tap("Reject").shows("rejected", ".disputes")
    gm.tap("Show the table again")
    player.shows("The terms add up")
    screen.shows("The terms add up", ".results")
    gm.open("Review").page.get_by_role("button", name="Why?").first.click()
    gm.shows("Replay", ".working")
    look("gm-review", gm)


def go_home(gm, player, screen, word, look):
    """The GM's chronicle for the table, and the player's own."""
    gm.page.once("dialog", lambda dialog: dialog.accept())
    gm.open("Table").tap("End the session").shows("Receipt of session 1")
    receipt = gm.page.locator(".receipt code").inner_text()
    screen.shows(receipt)
    look("gm-ended", gm)
    chronicles = []
    for name, device in (("gm", gm), ("player", player)):
        device.open("Codex").shows("People")
        look(f"{name}-codex", device)
        device.type("Words to find", word).tap("Search").shows("Session 1", ".found")
        device.page.locator(".entries .name-link").first.click()
        device.shows("Story")
        look(f"{name}-subject", device)
        device.open("History").unfold("Receipts and proof").shows(receipt, ".receipts")
        device.shows("Session 1", ".recap").shows("Actor", ".statistics")
        assert "The keeper is a spy" not in device.page.locator(".recap").inner_text()
        if device is gm:
            gm.tap("With your secrets").shows("The keeper is a spy", ".recap")
        look(f"{name}-history", device)
        chronicles.append(device.download("Chronicle").path().read_text("utf-8"))
    return chronicles


def no_dice(host, sit, look):
    gm = begin(host, "The Toll Bridge", "No-Dice", look)
    look("gm-empty", gm)
    stats = {
        "Strength (STR)": "4",
        "Agility (AGI)": "5",
        "Fitness (FIT)": "3",
        "Quickness (QUI)": "2",
    }
    gm.record("Add an Actor", {"Name": "Mira", "Player": "Ana", **stats}).open("Cast")
    gm.upload("Choose a roster", "party.csv", ROSTER).shows("adds Tom").tap("Add them")
    gm.shows("Added Tom")
    gm.record("Add an Actor", {"Name": "Brute", **stats, "Strength (STR)": "6"})
    gm.record("Spawn foes", {"A copy of": ["Brute"], "How many": "2", "Called": "Thug"})
    gm.record("Conceal", {"Who": ["Thug2"]})
    gm.record("Give: Mira", {"Item": "dagger", "It adds to": ["strike"]})
    gm.record("Edit: Tom", {"Willpower (WIL)": "2"})
    look("gm-cast", gm)
    ana, screen = seat(gm, "Ana", sit), seat(gm, "Shared screen", sit)
    look("gm-seats", gm)

    gm.open("Table").record("Begin a session", {"Title": "Crossing"})
    gm.record("New scene", {"Title": "The toll house"}, "Story")
    gm.record("Note", {"Note": "The keeper is a spy"}, verb="For the GM alone")
    gm.record("Clock", {"Name": "Alarm", "Segments": "4"})
    gm.record(
        "Set a counter", {"Who": ["Mira"], "What": "silver", "How much": "12"}, "Gear and money"
    )
    card = {"Name": "shove", "Relevant Stat": ["STR"], "Opposing Stat": ["AGI"]}
    gm.record("Add or edit a card", card, "Cards and rules")
    ana.record(
        "Ask for a try", {"Card or Stat": ["climb"], "What for": "the gate"}, verb="Ask the GM"
    )
    gm.shows("Ana asks").type("Difficulty", "2")
    look("gm-form", gm)
    gm.tap("Accept")
    ana.shows("the gate", ".log")

    gm.record("Begin a Hand", {"Seat, in this order": ["Mira", "Brute"]})
    ana.shows("your turn").tap("strike", "Bid 3 STR").shows("at Brute: Strength 3")
    ana.tap("Brute", group="Target").shows("at Brute: Strength 3")
    look("player-bid", ana)
    ana.tap("Play face down")
    gm.shows("Brute your turn", ".controls").tap("strike", "Bid 4 STR")
    look("gm-table", gm)
    gm.tap("Play face down", "Reveal").unfold("Make a ruling")
    gm.fill({"On": ["Mira"], "Reason": "high ground"}, ".rulings").tap("Rule")
    screen.shows("high ground")
    look("gm-rulings", gm)
    look("screen-revealed", screen)
    gm.tap("Resolve").shows("Results")
    look("screen-results", screen)
    look("player-results", ana)
    gm.page.locator(".actor-row", has_text="Brute").click()
    gm.record("Damage: Brute", {"How much": "1", "Reason": "a fall"})
    gm.record("Condition", {"Who": ["Mira"], "Condition": "winded", "Modifier": "-1"}, "Health")
    gm.tap("End Hand")
    ana.open("Sheet").shows("winded").shows("Order of damage")
    look("player-sheet", ana)
    argue(gm, ana, screen, "1.1.1", {"Who": ["Mira"], "Card": ["dodge"]}, look)
    return go_home(gm, ana, screen, "gate", look)


def two_d6(host, sit, look):
    gm = begin(host, "The Mill", "2d6", look)
    scores = {"Shape": "8", "Agility": "10", "Mind": "7", "Soul": "6"}
    gm.record("Add an Actor", {"Name": "Sasha", "Player": "Ana", **scores, "Skill 1": "stealth"})
    gm.open("Cast").record(
        "Add a creature", {"Name": "Wolf", "Size": ["medium"], "Shape": "7", "Agility": "7"}
    )
    gm.record("Give: Sasha", {"Item": "rope"})
    look("gm-cast", gm)
    ana, screen = seat(gm, "Ana", sit), seat(gm, "Shared screen", sit)

    gm.open("Table").record("Begin a session", {"Title": "Night"})
    gm.record("Note", {"Note": "The keeper is a spy"}, "Story", "For the GM alone")
    ana.tap("stealth").type("What for (optional)", "the gate")
    look("player-check", ana)
    ana.tap("Roll 2d6").shows("Another check")
    gm.record("Check", {"Who": ["Sasha"], "Dice thrown": "9"}, "Play")
    sides = {
        "One side": ["Sasha"],
        "The other side": ["Wolf"],
        "Initiative dice": "11",
        "Their dice": "3",
    }
    gm.record("Begin a combat", sides)
    ana.shows("Round 1")
    look("player-combat", ana)
    gm.tap("Attack Wolf").fill({"Dice thrown": "8", "Their dice": "5"})
    look("gm-form", gm)
    gm.tap("Record").shows("Sasha wins", ".results")
    look("gm-table", gm)
    look("screen-results", screen)
    gm.tap("End combat")
    ana.open("Sheet").shows("stealth")
    look("player-sheet", ana)
    argue(gm, ana, screen, "1.1.1", {"For": ["Wolf"], "Another situation": ["Easy"]}, look)
    return go_home(gm, ana, screen, "gate", look)
