// A box for any line of the notation.

import { h } from "../dom.js";
import { send } from "../outbox.js";
import { change, draft } from "../state.js";
import { form, submitButton, textField } from "./widgets.js";

export function lineBox(placeholder) {
  const box = draft("line", { text: "", report: null });
  const submit = async () => {
    const line = box.text.trim();
    if (!line) return;
    change(box, { text: "", report: null }); // at once, so that a second Enter sends nothing
    const report = await send(line);
    change(box, report ? { report } : { text: box.text || line });
  };
  const typed = { placeholder, autocapitalize: "off", autocorrect: "off", spellcheck: false };
  return [
    form(
      "inline",
      submit,
      textField("Any line", box, "text", typed),
      submitButton("Record", !box.text.trim()),
    ),
    box.report?.remarks?.map((remark) => h("p.hint", remark)),
    box.report?.receipt &&
      h("p.hint", "The receipt, for the players to keep: ", h("code", box.report.receipt)),
  ];
}
