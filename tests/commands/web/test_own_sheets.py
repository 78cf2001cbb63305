"""A player keeps their own sheet, and uses the party's stash, from the pages."""

from tests.secrecy.loot_twins import script_of


def asked(seat, route, **body):
    answer = seat.http.post(f"/api/{route}", json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def test_twins_offer_a_player_the_same_completions_and_forms(server, new_game):
    begun = ["pay ", "pay Mira gold 1 to ", "pay Brute ", "pay Tomas ", "share Cart gold 4 among "]
    begun += ["give ", "give Brute ", "give Mira all to ", "lose Tomas ", "describe "]
    forms = [(form, who) for form in ("pay", "share", "give", "lose") for who in ("Cart", "Tomas")]
    forms.append(("describe", "Mira"))
    offered = []
    for second in (False, True):
        ana = server.seat(new_game(script_of("no-dice", second)), "Ana")
        offered.append(
            [asked(ana, "completions", text=line) for line in begun]
            + [
                asked(ana, "page/form", form=form, values={"who": who})["fields"]
                for form, who in forms
            ]
        )
    assert offered[0] == offered[1]
    assert "Cart" in str(offered[0][0])


def test_a_player_pays_into_the_stash_and_shares_it_out_from_their_sheet(sit, new_game):
    game = new_game(script_of("no-dice", second=False))
    ana = sit(game, "Ana").open("Sheet")
    ana.page.locator(".sheet").get_by_role("button", name="Pay: gold").click()
    ana.page.get_by_role("combobox", name="To").select_option("Cart")
    ana.type("How much", "11").tap("Pay 11 gold").shows("gold 101", ".stashes")
    ana.page.locator(".stashes").get_by_role("button", name="Share: gold").click()
    ana.tap("Share 101 gold")
    ana.shows("gold 129", ".sheet")
    assert game.table.named("Cart").counter("gold").balance == 1
