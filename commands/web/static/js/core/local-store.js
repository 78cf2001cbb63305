// What the device keeps for this seat, through a reload and for all its tabs.

import { state } from "./state.js";
import { stored } from "./storage.js";
import { token } from "./token.js";

const CAMPAIGN_LENGTH = 21; // a token begins with its campaign, so a store outlasts a new link

/** The same in every link to one campaign. */
export const campaignId = token.slice(0, CAMPAIGN_LENGTH);

/**
 * JSON values by key. Use it only once the page has had its first answer.
 * @template T
 */
export class LocalStore {
  /**
   * @param {string} name
   * @param {{anySeat?: boolean}} [how] Without `anySeat`, each seat of each campaign has its own.
   */
  constructor(name, { anySeat = false } = {}) {
    this.name = name;
    this.anySeat = anySeat;
  }

  get prefix() {
    const seat = this.anySeat ? "" : `${campaignId} ${state.page?.table.viewer} `;
    return `${this.name} ${seat}`;
  }

  /**
   * @param {string} key
   * @returns {T | undefined}
   */
  get(key) {
    return stored((all) => JSON.parse(all.getItem(this.prefix + key) ?? "null")) ?? undefined;
  }

  /**
   * @param {string} key
   * @param {T} value
   */
  put(key, value) {
    stored((all) => all.setItem(this.prefix + key, JSON.stringify(value)));
  }

  /** @param {string} key */
  remove(key) {
    stored((all) => all.removeItem(this.prefix + key));
  }

  /** @returns {T[]} */
  values() {
    const names = stored(Object.keys)?.filter((name) => name.startsWith(this.prefix)) ?? [];
    return names.flatMap((name) => this.get(name.slice(this.prefix.length)) ?? []);
  }
}
