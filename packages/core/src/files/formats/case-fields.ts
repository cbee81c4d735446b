import { digestOf } from "../../values/digest.ts";
import { splitSchema } from "../../values/split.ts";
import { findMessages, readQuestion } from "./exchange.ts";
import type { Row } from "./row.ts";

/** A conversation stays whole, since the agent needs its earlier turns. */
export function readGoal(input: unknown): unknown {
  const messages = findMessages(input);
  const others = Array.isArray(input) ? 0 : Object.keys(Object(input)).filter((key) => key !== "messages").length;
  return messages && (messages.length > 1 || others > 0) ? input : readQuestion(input);
}

/** Names cases that have no id after what they ask, so that a file's order does not matter. A repeat gets a number. */
export function createCaseNamer(prefix: string): (goal: unknown) => string {
  const counts = new Map<string, number>();
  return (goal) => {
    const id = `${prefix}-${digestOf(goal ?? null).slice(0, 12)}`;
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    return count === 1 ? id : `${id}-${count}`;
  };
}

/** A split that Crivo has too is kept, so that a holdout stays one. Others, such as `test`, become slices. */
export function readSplits(...holders: Row[]): { split?: string; slices: string[] } {
  const given = holders.flatMap((row) => row.data("split", "splits", "dataset_split") ?? []);
  const names = given.flatMap((name) =>
    typeof name === "string" && !/^\s*(base)?\s*$/i.test(name) ? name.trim() : [],
  );
  const known = names.flatMap((name) => splitSchema.safeParse(name).data ?? []);
  return {
    split: known.includes("holdout") ? "holdout" : known[0],
    slices: names.filter((name) => !splitSchema.safeParse(name).success),
  };
}
