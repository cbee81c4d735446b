import { toComparable } from "../files/column-path.ts";
import { type Issue, issueAt } from "../values/issues.ts";
import { isJsonObject } from "../values/json.ts";

/** Other tools' headings for what a score is a score of, as `fold` spells them. */
const OF_MEASURE =
  /^(name|key)$|(measure|metric|criterion|criteria|dimension|aspect)(name|key|type)?$|(score|feedback|annotation|assessment|label|check|question)(name|key)$/;
const OF_EVALUATOR = /(evaluator|scorer|grader)(name|key)?$|(judge|eval|evaluation|rubric)(name|key)$/;
/** Where a word such as "solved" is about the run, and names no measure. */
const OF_RUN =
  /(comments?|notes?|reason|reasoning|explanation|input|output|outcome|status|agent|agentname|slices?|tags?)$/;
const LONGEST_NAME = 200;

const fold = (text: string): string => toComparable(text.normalize("NFKC"));

/** A cell that is no field of a label. `names` is what its heading says that it names. */
export type OtherCell = { column: string; text: string; names?: "measure" | "evaluator" };

/** The cells that could name a measure or an evaluator, those of nested objects too. */
export function findOtherCells(entries: [string, unknown][]): OtherCell[] {
  const flat = entries.flatMap(([key, value]): [string, unknown][] =>
    isJsonObject(value) ? Object.entries(value).map(([member, inner]) => [`${key}.${member}`, inner]) : [[key, value]],
  );
  return flat.flatMap(([column, value]) => {
    const heading = fold(column);
    const text = typeof value === "string" ? value.trim() : "";
    const names = OF_EVALUATOR.test(heading) ? "evaluator" : OF_MEASURE.test(heading) ? "measure" : undefined;
    if (!text || (!names && (text.length > LONGEST_NAME || OF_RUN.test(heading)))) return [];
    return { column, text: text.slice(0, LONGEST_NAME), names };
  });
}

type Row = { evaluator: string; measure: string; others: readonly OtherCell[] };

/**
 * For each row, an issue if it is a score of something else than what it would be stored as. A column names measures or
 * evaluators if its heading says so, or if it holds one of the `known` names in any row.
 */
export function findForeignRows(rows: readonly Row[], known: readonly string[]): (Issue | undefined)[] {
  const knownNames = new Set(known.map(fold));
  const cells = rows.flatMap(({ others }) => others);
  const naming = new Set(cells.filter(({ text }) => knownNames.has(fold(text))).map(({ column }) => column));
  return rows.map(({ evaluator, measure, others }) => {
    const own = [measure, evaluator, evaluator + measure].map(fold);
    const cell = others.find(({ column, text, names }) => (names || naming.has(column)) && !own.includes(fold(text)));
    return cell && issueAt(cell.column, "record.foreign_label", { text: cell.text, measure, evaluator });
  });
}
