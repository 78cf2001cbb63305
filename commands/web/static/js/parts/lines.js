// Sentences as the server worded them: projections.narration.lines.Line.

import { subjectLink } from "../codex/links.js";
import { h } from "../core/dom.js";

/** @import { Line, Link } from "../core/types.js" */

/**
 * Draw one line of text.
 * A lead's opening spaces indent the line, and the rest of it hangs to the left of the text.
 * @param {Line & {pieces?: (string | Link)[]}} line Its pieces are its text, with names marked.
 */
function sentence({ text, style, lead = "", aside = "", pieces = [text] }) {
  if (!(text || lead.trim() || aside)) return h("p.line.blank", { "aria-hidden": true });
  const indent = lead.length - lead.trimStart().length;
  return h(
    "p.line",
    { class: style, vars: indent ? { "--indent": indent } : null },
    lead.trim() && h("span.lead", `${lead.trim()} `),
    h(
      "span.text",
      pieces.map((piece) => (typeof piece === "string" ? piece : subjectLink(piece))),
    ),
    aside && h("span.aside", ` ${aside}`),
  );
}

/** @param {Line[]} lines */
export const sentences = (lines) => lines.map(sentence);
