// The answer of /api/page, as commands/web/page/ writes it, and the types that all pages share.

/**
 * @typedef {object} Page
 * @property {Table} table
 * @property {Waiting} waiting
 * @property {Results | null} results
 * @property {Line[]} provisional For the GM, while cards are face up.
 * @property {{name: string, size: number, stands_in_for: string | null}[]} roles The Actors and groups that the seat acts for.
 * @property {Choices[]} choices Of some roles, the soonest wanted first.
 * @property {Log} log
 * @property {{session: number, receipt: string} | null} receipt Of the last session to have ended.
 * @property {{at: string, step: number} | null} shown The replay on the shared screen.
 */

/**
 * @typedef {object} Table
 * @property {string} campaign
 * @property {string} system
 * @property {string} viewer "gm", "public", or a player's name.
 * @property {number} entry
 * @property {number} last_standing The entry that an undo would strike.
 * @property {string} turn
 * @property {{number: number, title: string | null} | null} session
 * @property {string | null} scene
 * @property {Hand | null} hand
 * @property {Record<string, string>} [house_rules]
 * @property {Account[]} clocks
 * @property {number[]} open_disputes
 * @property {string[]} players
 * @property {Actor[]} actors Those in play, the players', those asked for, and a few others.
 * @property {number} more_actors
 * @property {{name: string, members: string[], size: number}[]} groups Members among `actors`.
 * @property {string[]} at_table Those in play or, between Hands, the party.
 */

/**
 * @typedef {object} Hand
 * @property {"hand" | "sequence"} kind
 * @property {string} address
 * @property {number} round
 * @property {number | null} timeline
 * @property {boolean} revealed
 * @property {string[]} seats
 * @property {string[]} waiting_for
 * @property {string[]} on_turn
 * @property {string[]} passed
 * @property {string[]} rulings
 */

/**
 * @typedef {object} Actor A sheet that the seat may not see lacks `pools`, `items` and the like.
 * @property {string} id
 * @property {string} name
 * @property {string | null} player
 * @property {boolean} known
 * @property {boolean} concealed
 * @property {boolean} out
 * @property {{style: string, text: string}} badge Where it stands in the Round.
 * @property {{name: string, secret: boolean, description: string}[]} conditions
 * @property {{text: string, secret: boolean}[]} descriptions
 * @property {ActiveCard[]} active
 * @property {Record<string, Pool>} [pools]
 * @property {{name: string, quantity: number, bonuses: {name: string, value: number}[], armor: number, broken: boolean, secret: boolean}[]} [items]
 * @property {Account[]} [counters]
 * @property {{name: string, change: number, until: string}[]} [adjustments]
 * @property {Record<string, string[]>} damage_orders By kind of damage.
 * @property {boolean} [environment] No-Dice, as are the next four.
 * @property {number} [face_down]
 * @property {Play[]} [plays]
 * @property {{card: string, by: string[]}[]} [aimed_at_them]
 * @property {{card: string, level: number, secret: boolean}[]} [abilities]
 * @property {Record<string, number>} [modifiers] In 2d6, as are the rest.
 * @property {Record<string, {score: number, modifier: number}>} [scores]
 * @property {string | null} [background]
 * @property {string | null} [size]
 * @property {string | null} [fate]
 * @property {number} [hp]
 */

/** @typedef {Record<"maximum" | "available" | "bid" | "spent" | "damage", number>} Pool */
/** @typedef {{name: string, value: number, maximum: number | null, secret: boolean}} Account */

/**
 * @typedef {object} ActiveCard
 * @property {string} card
 * @property {"card" | "item"} kind
 * @property {"up" | "veiled" | "hidden"} face
 * @property {boolean} maintained
 * @property {string[]} targets
 * @property {string} description
 */

/**
 * @typedef {object} Play
 * @property {string} card
 * @property {boolean} revealed
 * @property {number} phase
 * @property {Record<string, number>} bids
 * @property {string[]} targets
 * @property {string | null} refreshes
 * @property {string} description
 * @property {string} particulars The description, less the card and its bid.
 */

/**
 * @typedef {object} Waiting
 * @property {string} heading Such as "Round 2".
 * @property {string | null} next
 * @property {string[]} on_turn
 * @property {string | null} address
 * @property {{label: string, line: string, ready: boolean}[]} buttons The GM's. The usual is last.
 * @property {{text: string, line: string | null} | null} inactive_gear For the GM, with its remedy.
 * @property {TryRequest[]} requests
 * @property {Dispute[]} disputes The latest of those that are open.
 * @property {{session: number, cause: string, entries: number} | null} failed_backup
 */

/** @typedef {Record<string, string | boolean | string[]>} Values A form's, by field. */
/** @typedef {{player: string, asked: string, text: string, form: string, values: Values}} TryRequest */

/**
 * @typedef {object} Dispute
 * @property {number} dispute Its entry.
 * @property {string} about An entry or a Round.
 * @property {string} author
 * @property {string} text
 * @property {string | null} verdict
 * @property {string | null} verdict_text
 * @property {boolean} undone
 */

/**
 * @typedef {object} Choices What one role may do. The game adds whatever its verbs take.
 * @property {string} name
 * @property {string} lead The Actor who stands for a group.
 * @property {string[]} members
 * @property {number} size
 * @property {string[]} verbs
 * @property {string[]} [targets]
 * @property {Record<string, number>} [modifiers] In 2d6, as are the rest.
 * @property {string[]} [items]
 * @property {boolean} [may_attack]
 * @property {string[]} [foes]
 */

/** @typedef {{text: string, style: string, lead?: string, aside?: string}} Line */
/** @typedef {{label: string, value: number, source: string, is_total: boolean, is_subtotal: boolean, is_discarded: boolean}} Term */
/** @typedef {{heading: string, success: boolean, unopposed: boolean, rows: Term[], verdict: string | null}} Sum */
/** @typedef {{phase: number | null, lines: Line[], sums: Sum[], secret: boolean}} Happening */
/** @typedef {{entry: number, address: string | null, title: string, happenings: Happening[]}} Results */

/**
 * @typedef {object} LogItem One entry of the log.
 * @property {number} entry
 * @property {number | null} session
 * @property {string | null} address
 * @property {string | null} author
 * @property {number | null} struck_by
 * @property {string[]} types Of its events.
 * @property {boolean} has_result
 * @property {Line[]} lines
 * @property {Line[]} [aloud] What may be read out, if the lines may not.
 */

/** @typedef {{entries: LogItem[], first: number, replaces: boolean}} Log Oldest first. */
/** @typedef {{entry: number, text: string[], remarks?: string[]}} Report */

/** @typedef {Node | string | number | boolean | null | undefined} Leaf */
/** @typedef {Leaf | readonly unknown[]} Drawn What `h` takes as a child. */

/**
 * @typedef {object} Tab
 * @property {string} name In the address, and in its `main`'s class: tab-NAME.
 * @property {string} label
 * @property {(page: Page, params: Record<string, string>) => Drawn} draw
 */

export {};
