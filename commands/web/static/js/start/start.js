// The start page: begin, import, pick or try a campaign. Each ends in the GM's own link.

import { pathOf, post, request } from "../core/api.js";
import { asyncAction } from "../core/async-action.js";
import { h } from "../core/dom.js";
import { fetchAgain, loaded, resource } from "../core/resource.js";
import { change, draft } from "../core/state.js";
import { encodingField } from "../parts/encodings.js";
import { GAMES } from "../parts/games.js";
import {
  button,
  chip,
  fieldset,
  fileField,
  form,
  oneOf,
  panel,
  submitButton,
  textField,
  toggle,
} from "../parts/widgets.js";
import { messageSettings } from "./messages.js";

/** @import { Resource } from "../core/resource.js" */
/** @import { ListedCampaign, ListedExample, Opened, StartPage } from "../core/types.js" */

/** @param {string} system */
const gameTitle = (system) => GAMES[system]?.title ?? system;

/**
 * Load the page afresh as the campaign's GM. Back returns here.
 * @param {Opened} opened
 */
function openAsGm({ token }) {
  location.hash = token;
}

/**
 * @param {string} route
 * @param {object} body
 */
const enter = async (route, body) =>
  openAsGm(await (await request(`start/${route}`, { body })).json());

/** @param {ListedCampaign[]} campaigns */
function bestiaries(campaigns) {
  const { run, outcome } = asyncAction("bestiary");
  /** @param {ListedCampaign} listing */
  const share = ({ id, bestiary }) =>
    run(async () => {
      await post("start/bestiary", { campaign: id, shared: !bestiary });
      fetchAgain();
    });
  return h(
    "details.tucked",
    { key: "bestiaries" },
    h("summary", "Bestiaries"),
    h("p.hint", "Any campaign's GM can spawn from these, and so read their sheets' secrets."),
    fieldset(
      "Shared as a bestiary",
      campaigns.map((each) => chip(each.campaign, each.bestiary, () => share(each))),
    ),
    outcome(),
  );
}

/** @param {ListedCampaign[]} campaigns */
function campaignList(campaigns) {
  const { run, running, outcome } = asyncAction("open");
  /** @param {ListedCampaign} listing */
  const row = ({ id, campaign, system, entry, current }) =>
    h(
      "li",
      { key: id },
      button(campaign, () => run(() => enter("open", { campaign: id })), {
        off: running,
        class: current ? "primary" : null,
      }),
      h(
        "p.hint",
        `${gameTitle(system)} · entries: ${entry.toLocaleString("en")}`,
        current && " · last opened",
      ),
    );
  const shelved = campaigns.filter((each) => each.shelved);
  const inUse = campaigns
    .filter((each) => !each.shelved)
    .sort((a, b) => Number(b.current) - Number(a.current));
  return panel(
    "yours",
    "Carry on",
    h("ul.formats", inUse.map(row)),
    shelved.length > 0 &&
      h("details.tucked", h("summary", "Shelved"), h("ul.formats", shelved.map(row))),
    messageSettings([...inUse, ...shelved]),
    bestiaries(campaigns),
    outcome(),
  );
}

/** @param {string[]} systems */
function begin(systems) {
  const held = draft("new", { name: "", system: systems[0], byPost: false, isMissing: false });
  const { run, running, outcome } = asyncAction("new");
  const submit = () => {
    const name = held.name.trim();
    change(held, { isMissing: !name });
    if (name) run(() => enter("new", { name, system: held.system, by_post: held.byPost }));
  };
  return panel(
    "begin",
    "Begin a campaign",
    form(
      "filled",
      submit,
      textField("Its name", held, "name"),
      held.isMissing && h("p.problem", { role: "alert" }, "Give it a name."),
      outcome(),
      oneOf(
        "Game",
        held,
        "system",
        Object.fromEntries(systems.map((each) => [each, gameTitle(each)])),
      ),
      h("p.hint", GAMES[held.system]?.about),
      h("div.row", toggle("By post", held, "byPost")),
      held.byPost && h("p.hint", "For play over days: turns are timed, and taken in any order."),
      submitButton("Begin", running, "primary"),
    ),
  );
}

/** @param {ListedExample[]} examples */
function exampleList(examples) {
  const { run, running, outcome } = asyncAction("example");
  const rows = examples.map(({ example, title, about }) =>
    h(
      "li",
      button(title, () => run(() => enter("example", { example })), { off: running }),
      h("p.hint", about),
    ),
  );
  return panel("examples", "Try an example", h("ul.formats", rows), outcome());
}

function importForm() {
  /** @type {{file: File | null, name: string, encoding: string, opened: Opened | null}} */
  const held = draft("import", { file: null, name: "", encoding: "", opened: null });
  const { run, running, outcome } = asyncAction("import");
  const { file, opened } = held;
  const submit = () =>
    run(async () => {
      if (!file) return "";
      const path = pathOf("start/import", {
        file: file.name,
        name: held.name.trim() || null,
        encoding: held.encoding || null,
      });
      /** @type {Opened} */
      const answer = await (await request(path, { body: file })).json();
      Object.assign(held, { file: null, opened: answer });
      return answer.told;
    });
  return panel(
    "import",
    "Import a campaign",
    h("p.hint", "A backup, an archive, or a file of notation."),
    fileField("Choose a file", "", (chosen) =>
      change(held, { file: chosen, encoding: "", opened: null }),
    ),
    file &&
      form(
        "filled",
        submit,
        h("p", h("b", h("bdi", file.name))),
        textField("Under another name (optional)", held, "name"),
        /\.ledger$/i.test(file.name) &&
          encodingField(held.encoding, (encoding) => change(held, { encoding })),
        submitButton("Import", running, "primary"),
      ),
    outcome(),
    opened && button(`Open ${opened.campaign}`, () => openAsGm(opened), { class: "primary" }),
  );
}

export function startPage() {
  /** @type {Resource<StartPage>} */
  const answer = resource("start");
  /** @param {StartPage} answer */
  const show = ({ campaigns, examples, systems, notice }) => [
    notice && h("p.notice.panel", { role: "status" }, notice),
    campaigns.length > 0 && campaignList(campaigns),
    begin(systems),
    exampleList(examples),
    importForm(),
  ];
  return h(
    "main.start",
    h("h1", "Campaign Ledger"),
    h("p.hint", "This page opens any campaign as its GM, so keep its link to yourself."),
    loaded(answer, show),
  );
}
