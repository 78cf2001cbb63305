// Taking the history home, in any format that this seat may have.

import { asyncAction } from "../core/async-action.js";
import { h } from "../core/dom.js";
import { download, openAsPage } from "../core/files.js";
import { loaded, resource } from "../core/resource.js";
import { change, draft } from "../core/state.js";
import { fold } from "../parts/fold.js";
import { button, dropdown, panel } from "../parts/widgets.js";
import { hasAlarm } from "../player/receipt-check.js";

/** @import { Query } from "../core/api.js" */
/** @import { DownloadFormat, Downloads } from "../core/types.js" */

/**
 * @param {string | undefined} session
 * @param {Downloads} offer
 */
function offered(session, { formats, viewers }) {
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
  const row = ({ format, label, about, viewer }) => {
    const whose = viewers.find((each) => each.viewer === viewer) ?? reader;
    const isBackup = viewer && format === "archive"; // which is always of the whole campaign
    const query = { format, as: whose.viewer, session: isBackup ? null : session };
    const style = { off: running, class: format === "html" ? "primary" : null };
    return h(
      "li",
      { key: label },
      button(label, () => take(query, whose.warning), style),
      h("p.hint", about),
    );
  };
  /** @param {boolean} usual */
  const list = (usual) => h("ul.formats", formats.filter((each) => each.usual === usual).map(row));
  const readers = viewers.map(({ viewer, label }) => [viewer, label]);
  return [
    viewers.length > 1 &&
      dropdown("For whom", reader.viewer, readers, (viewer) => change(held, { viewer })),
    reader.warning && h("p.notice", reader.warning),
    list(true),
    fold("Other formats", hasAlarm(), () => list(false)),
    outcome(),
  ];
}

/** @param {string | undefined} session */
export function downloads(session) {
  /** @param {Downloads} offer */
  const show = (offer) => offered(session, offer);
  return panel(
    "downloads",
    session ? `Download session ${session}` : "Download",
    loaded(resource("page/downloads"), show),
  );
}
