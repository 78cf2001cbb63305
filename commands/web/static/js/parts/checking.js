// 2d6 controls for one Actor. The ledger rolls, and only the GM sets the situation.

import { h } from "../dom.js";
import { clause, list, quote, reason, signed, words } from "../notation.js";
import { change, discard, draft } from "../state.js";
import { pools } from "./sheet.js";
import { picker, sender, stepper, textField, toggle } from "./widgets.js";

export function checking({ table, choices, who }) {
  const name = `check ${who.name}`;
  const form = draft(name, { modifiers: [], items: [], situation: 0, purpose: "", secret: false });
  const modifiers = Object.keys(choices.modifiers);
  const chosen = form.modifiers.filter((each) => modifiers.includes(each));
  const items = form.items.filter((each) => choices.items.includes(each));
  const line = words(
    ["check", quote(who.name), list(chosen)],
    form.situation && signed(form.situation),
    clause("with", items),
    reason(form.purpose) && `for ${reason(form.purpose)}`,
    form.secret && "secret",
  );
  const hint = (modifier) => signed(choices.modifiers[modifier]);
  const setSituation = (situation) => change(form, { situation });
  if (!choices.verbs.includes("check")) return [pools(who.lead), h("p.hint", "Cannot roll now.")];
  return [
    pools(who.lead),
    picker("Modifiers", form, "modifiers", modifiers, { several: true, hint }),
    picker("Gear", form, "items", choices.items, { several: true }),
    table.viewer === "gm" &&
      h(
        "div.dials",
        stepper("Situation", form.situation, -2, 2, setSituation, signed(form.situation)),
      ),
    textField("What for (optional)", form, "purpose"),
    h(
      "div.actions",
      toggle("In secret", form, "secret"),
      sender("Roll 2d6", line, { class: "primary", then: () => discard(name) }),
    ),
  ];
}
