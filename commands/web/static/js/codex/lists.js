// The codex's lists: subjects, and excerpts from the log. Each shows a few, and has More.

import { h } from "../core/dom.js";
import { go, place } from "../core/navigation.js";
import { resource } from "../core/resource.js";
import { afterDraw, draft } from "../core/state.js";
import { told } from "../parts/log.js";
import { sessionName } from "../parts/sessions.js";
import { button, panel } from "../parts/widgets.js";
import { replayLink, subjectLink } from "./links.js";

/** @import { Query } from "../core/api.js" */
/** @import { Resource } from "../core/resource.js" */
/** @import { CodexList, Excerpts, LogItem, SubjectDescription } from "../core/types.js" */

const AT_FIRST = 20;

const mostShown = () => Number(place().params.most) || AT_FIRST;

/**
 * Return an answer whose lists can be lengthened. The shorter one stays up until the longer comes.
 * @template T
 * @param {string} route
 * @param {Query} query
 * @returns {Resource<T>}
 */
export function withMore(route, query) {
  /** @type {Resource<T>} */
  const answer = resource(route, { ...query, most: mostShown() });
  const asked = draft("more", { most: 0, shorter: 0 });
  const isAwaited = asked.most === mostShown() && !answer.data && !answer.error;
  if (!isAwaited) afterDraw(() => Object.assign(asked, { most: 0 }));
  return isAwaited ? resource(route, { ...query, most: asked.shorter }) : answer;
}

/**
 * @param {string} title
 * @param {number} left How many are not shown.
 */
function more(title, left) {
  const lengthen = () => {
    const [{ tab, params }, shorter] = [place(), mostShown()];
    Object.assign(draft("more", {}), { most: shorter * 3, shorter });
    go(tab, { ...params, most: String(shorter * 3) }, { replace: true });
  };
  const others = h("small", ` ${left.toLocaleString("en")} not shown`);
  return left > 0 && h("p", button("More", lengthen, { "aria-label": `More ${title}` }), others);
}

/** @param {string} title */
const panelName = (title) => `codex-${title.toLowerCase().replace(/ /g, "-")}`;

/** @param {SubjectDescription} description */
export const described = ({ text, secret }) =>
  h("p.description", { dir: "auto" }, secret && [h("span.badge", "secret"), " "], text);

/** @param {CodexList} list */
export function subjectList({ title, rows, count }) {
  const items = rows.map(({ anchor, name, remark, description }) =>
    h(
      "li",
      { key: anchor },
      h("p.who", subjectLink({ text: name, anchor }), " ", h("small", remark)),
      description && described(description),
    ),
  );
  return (
    count > 0 &&
    panel(panelName(title), title, h("ul.subjects", items), more(title, count - rows.length))
  );
}

/** @param {LogItem} item */
function excerpt(item) {
  const { entry, address, has_result: hasResult } = item;
  const replay = replayLink("Replay", address ?? String(entry));
  return h("li", { key: entry }, told(item), hasResult && h("p.to-replay", replay));
}

/**
 * Draw entries under their sessions, the newest first.
 * @param {Excerpts} excerpts
 */
export function excerptList({ title, entries, count }) {
  const rows = [...entries].reverse().map((item, place, all) => {
    const isFirst = place === 0 || all[place - 1].session !== item.session;
    return [isFirst && h("li.when", h("h3", sessionName(item.session))), excerpt(item)];
  });
  return panel(panelName(title), title, h("ol.entries", rows), more(title, count - entries.length));
}
