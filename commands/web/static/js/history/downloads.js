// Taking the history home, in any format that this seat may have.

import { asyncAction } from "../core/async-action.js";
import { h } from "../core/dom.js";
import { download, openAsPage } from "../core/files.js";
import { loaded, resource } from "../core/resource.js";
import { change, draft } from "../core/state.js";
import { button, dropdown, panel } from "../parts/widgets.js";

/** @import { Query } from "../core/api.js" */
/** @import { DownloadFormat, Downloads, Table } from "../core/types.js" */

/**
 * @param {Table} table
 * @param {string | undefined} session
 * @param {Downloads} offer
 */
function offered(table, session, { formats, viewers }) {
  const held = draft("downloads", { viewer: viewers[0].viewer });
  const reader = viewers.find(({ viewer }) => viewer === held.viewer) ?? viewers[0];
  const { run, running, outcome } = asyncAction("download");
  /** @type {(query: Query, warning: string | null) => unknown} */
  const take = (query, warning) => {
    // Chrome blocks a download from a plain-HTTP page until the user says to keep it.
    const fetchIt = query.format === "html" && !isSecureContext ? openAsPage : download;
    return (!warning || confirm(`${warning}\n\nGo on?`)) && run(() => fetchIt("export", query));
  };

  /** @param {DownloadFormat} each */
  const row = ({ format, label, about }) => {
    const query = { format, as: reader.viewer, session };
    const style = { off: running, class: format === "html" ? "primary" : null };
    return h(
      "li",
      { key: format },
      button(label, () => take(query, reader.warning), style),
      h("p.hint", about),
    );
  };
  const everything = viewers.find(({ viewer }) => viewer === "all");
  /** @type {[string, string][]} */
  const readers = viewers.map(({ viewer, label }) => [viewer, label]);
  return [
    viewers.length > 1 &&
      dropdown("For whom", reader.viewer, readers, (viewer) => change(held, { viewer })),
    reader.warning && h("p.notice", reader.warning),
    outcome(),
    h(
      "ul.formats",
      formats.map(row),
      table.viewer === "gm" &&
        everything &&
        h(
          "li",
          button("Backup", () => take({ format: "archive", as: "all" }, everything.warning), {
            off: running,
          }),
          h("p.hint", "Everything, with every secret. The start page can import it."),
        ),
    ),
  ];
}

/**
 * @param {Table} table
 * @param {string | undefined} session
 */
export function downloads(table, session) {
  /** @param {Downloads} offer */
  const show = (offer) => offered(table, session, offer);
  return panel(
    "downloads",
    session ? `Download session ${session}` : "Download",
    loaded(resource("page/downloads"), show),
  );
}
