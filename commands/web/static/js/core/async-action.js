// A request that a button makes, other than a line: it runs once at a time, and keeps its failure.

import { causeOf } from "./api.js";
import { h } from "./dom.js";
import { change, draft } from "./state.js";

/** @param {string} name */
export function asyncAction(name) {
  const held = draft(`action ${name}`, { running: false, problem: "", told: "" });
  return {
    running: held.running,
    /** @param {() => Promise<unknown>} work If it answers with a text, that is shown. */
    async run(work) {
      if (held.running) return;
      change(held, { running: true, problem: "", told: "" });
      try {
        const told = await work();
        change(held, { running: false, told: typeof told === "string" ? told : "" });
      } catch (error) {
        change(held, { running: false, problem: causeOf(error) });
      }
    },
    outcome: () =>
      h(
        "div.outcome",
        { key: name, role: "status" },
        held.running && h("p.hint", "Working…"),
        held.problem && h("p.problem", held.problem),
        held.told && h("p.good", held.told),
      ),
  };
}
