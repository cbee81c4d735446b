import { phrase } from "../../wording/phrase.ts";
import { toComparable } from "../column-path.ts";
import { UnreadableFileError } from "../decode-text.ts";
import type { Reader } from "./format.ts";
import { readRows } from "./read-rows.ts";
import { compact, type Row } from "./row.ts";

/** What another tool holds of one score. `api` is one that a program sent, which does not tell who gave it. */
export type ToolScore = {
  name: string;
  /** Undefined if it is of one step, or of a session. */
  traceId: string | undefined;
  /** Undefined if it is only a remark or a correction. */
  value: unknown;
  by: "person" | "model" | "api";
  author: string | undefined;
  comment: string | undefined;
};

/** Only a score that was given by hand in the tool is a person's, unless the user vouches for those from its API. */
export function readScoresAsLabels(tool: string, read: (row: Row) => ToolScore): Reader {
  return async function* (source) {
    const { translation } = source;
    const { score: wanted, source: vouched, annotator, evaluator, measure } = translation.options;
    const own = [evaluator, measure].flatMap((name) => (name === undefined ? [] : toComparable(name)));
    const isForeign = (name: string): boolean => evaluator !== undefined && !own.includes(toComparable(name));
    const names = new Set<string>();
    yield* readRows(source, (row) => {
      const { name, traceId, value, by, author, comment } = read(row);
      names.add(name);
      if (wanted === undefined ? isForeign(name) : name !== wanted) return undefined;
      if (value === undefined) return translation.note("no_value");
      if (traceId === undefined) return translation.note("not_of_run");
      if (by === "api" && !vouched) translation.note("from_api");
      const isPerson = by === "person" || (by === "api" && vouched === "person");
      return compact({
        execution_id: traceId,
        evaluator: evaluator ?? name,
        value,
        rationale: comment,
        source: isPerson ? "person" : "model",
        annotator:
          by === "model" ? `${tool} evaluator` : (author ?? annotator ?? (by === "api" ? `${tool} API` : tool)),
      });
    });
    const known = [...names].slice(0, 20);
    if (wanted !== undefined && !names.has(wanted))
      throw new UnreadableFileError(phrase("format.no_score", { name: wanted, known }));
    if (wanted === undefined && [...names].some(isForeign))
      throw new UnreadableFileError(phrase("format.foreign_score", { known }));
  };
}
