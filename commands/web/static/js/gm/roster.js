// Adding the Actors of a spreadsheet. The file is checked, and then added on a second step.

import { newKey, pathOf, request } from "../core/api.js";
import { asyncAction } from "../core/async-action.js";
import { h } from "../core/dom.js";
import { refresh } from "../core/refresh.js";
import { change, discard, draft } from "../core/state.js";
import { encodingField } from "../parts/encodings.js";
import { button, chip, fieldset, fileField, panel, toggled } from "../parts/widgets.js";

/** @import { RosterReport } from "../core/types.js" */
/**
 * @typedef {object} Upload
 * @property {File | null} file
 * @property {string} key
 * @property {string[]} ignore
 * @property {string} encoding
 * @property {string | null} sheet
 * @property {string[]} sheets
 * @property {RosterReport | null} read
 */

/** @returns {Omit<Upload, "file" | "key">} */
const noChoices = () => ({ ignore: [], encoding: "", sheet: null, sheets: [], read: null });

/** @param {RosterReport} read */
const named = ({ actors, more_actors: more }) =>
  actors.join(", ") + (more ? ` and ${more.toLocaleString("en")} more` : "");

/**
 * @param {Upload} upload
 * @param {boolean} check
 */
async function send(upload, check) {
  const { file, ignore, sheet, key } = upload;
  if (!file) return "";
  const encoding = upload.encoding || null;
  const path = pathOf("roster", { file: file.name, ignore, encoding, sheet, check });
  const headers = check ? {} : { "Idempotency-Key": key };
  /** @type {RosterReport} */
  const read = await (await request(path, { body: file, headers })).json();
  upload.read = read;
  if (read.sheets.length) upload.sheets = read.sheets;
  if (!read.recorded) return "";
  discard("roster");
  await refresh();
  return `Added ${named(read)}.`;
}

export function rosterUpload() {
  /** @type {Upload} */
  const upload = draft("roster", { file: null, key: "", ...noChoices() });
  const { run, running, outcome } = asyncAction("roster");
  const { file, read, ignore, encoding, sheets } = upload;
  /** @param {Partial<Upload>} changes */
  const check = (changes) => {
    if (running) return;
    change(upload, { key: newKey(), ...changes });
    run(() => send(upload, true));
  };
  /** @param {string} name */
  const column = (name) =>
    chip(name, ignore.includes(name), () => check({ ignore: toggled(ignore, name) }));
  /** @param {string} name */
  const sheet = (name) =>
    chip(name, name === upload.sheet, () => check({ sheet: name, ignore: [], read: null }));
  const columns = [...new Set([...(read?.columns ?? []), ...ignore])];
  const isText = file && !/\.(xls.?|ods)$/i.test(file.name);
  return panel(
    "roster",
    "Upload a roster",
    h(
      "p.hint",
      "An .xlsx, .ods, CSV or TSV file with a row for each Actor. Its first row has headings, such as name and player.",
    ),
    fileField("Choose a roster", ".xlsx,.xls,.ods,.csv,.tsv,.txt", (chosen) =>
      check({ file: chosen, ...noChoices() }),
    ),
    file &&
      h("p", h("b", h("bdi", file.name)), read?.problems.length === 0 && ` adds ${named(read)}.`),
    read?.problems.map((problem) => h("p.problem", problem)),
    read?.remarks.map((remark) => h("p.hint", remark)),
    outcome(),
    sheets.length > 0 && fieldset("Sheet", sheets.map(sheet)),
    isText &&
      (encoding || !(read || running)) &&
      encodingField(encoding, (chosen) => check({ encoding: chosen, ignore: [], read: null })),
    columns.length > 0 && fieldset("Columns to ignore", columns.map(column)),
    read &&
      button("Add them", () => run(() => send(upload, false)), {
        off: running || read.problems.length > 0,
        class: "primary",
      }),
  );
}
