// The types that all pages share. Those of "answers" are the server's own: tools/pages/lint.mjs
// derives them from its OpenAPI description.

import type * as Answers from "answers";

export type * from "answers";

/** What both games have. What only one has is optional. */
type EitherGame<A, B> = Pick<A, keyof A & keyof B> & Partial<A & B>;
type Status = EitherGame<Answers.NoDiceStatus, Answers.TwoD6Status>;

export type Actor = EitherGame<Answers.NoDiceActorStatus, Answers.TwoD6ActorStatus> &
  Answers.PageActor;

export type Table = Omit<Status, "actors" | "groups"> &
  Omit<Answers.PageTable, "actors"> & { actors: Actor[] };

/** Only its own game's fields are there, and only that game's controls read them. */
export type Choices = Answers.RoleChoices &
  Answers.NoDiceChoices &
  Answers.TwoD6Choices & { more_targets: number };

export type Page = Omit<Answers.PageAnswer, "table" | "choices"> & {
  table: Table;
  choices: Choices[];
};

/** A form's values, by field. */
export type Values = Record<string, string | boolean | string[]>;

/** What `h` takes as a child. */
export type Drawn = Node | string | number | boolean | null | undefined | readonly unknown[];

export type Tab = {
  /** In the address, and in its `main`'s class: tab-NAME. */
  name: string;
  label: string;
  draw: (page: Page, params: Record<string, string>) => Drawn;
};
