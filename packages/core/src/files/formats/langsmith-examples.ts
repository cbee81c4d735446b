import { createCaseNamer, readGoal, readSplits } from "./case-fields.ts";
import { readAnswer } from "./exchange.ts";
import type { FileFormat } from "./format.ts";
import { readRows } from "./read-rows.ts";
import { compact, Row } from "./row.ts";

/** A dataset's CSV has a column for each key, such as `input_question`. */
const SPREAD = /^(input|output|metadata)s?[_.](.+)$/i;

function gather(row: Row, side: string): unknown {
  const members = Object.keys(row.fields).flatMap((column) => {
    const [, prefix, key] = SPREAD.exec(column) ?? [];
    const value = row.get(column);
    return prefix?.toLowerCase() === side ? [[key, /^\s*[[{]/.test(String(value)) ? row.data(column) : value]] : [];
  });
  return compact(Object.fromEntries(members));
}

function isSpread({ fields }: Row): boolean {
  const columns = Object.keys(fields).filter((name) => !/^(id|splits?|metadata|(created|modified)_at)$/i.test(name));
  return columns.every((name) => SPREAD.test(name)) && columns.some((name) => /^input/i.test(name));
}

export const LANGSMITH_EXAMPLES: FileFormat = {
  name: "LangSmith examples",
  // A download has no dataset's id, and so is known only where cases are wanted.
  recognises: ({ row, kind }) =>
    row.has("inputs", "dataset_id") ||
    (kind === "cases" && (isSpread(row) || (row.has("inputs") && row.hasAny("outputs", "reference_outputs")))),
  columns: {
    id: "name",
    inputs: "text_or_json",
    outputs: "text_or_json",
    reference_outputs: "text_or_json",
    metadata: "json",
  },
  gives: {
    cases(source) {
      const nameCase = createCaseNamer("example");
      // In an experiment's download, `outputs` are the agent's.
      const isExperimentCsv = source.headings?.some((name) => /^reference.?outputs$/i.test(name)) ?? false;
      return readRows(source, (row) => {
        const user_goal = readGoal(row.data("inputs") ?? gather(row, "input"));
        const isExperiment = isExperimentCsv || row.has("reference_outputs");
        const expected = isExperiment ? row.data("reference_outputs") : (row.data("outputs") ?? gather(row, "output"));
        const metadata = row.data("metadata") ?? gather(row, "metadata");
        return compact({
          id: row.text("id") ?? nameCase(user_goal),
          user_goal,
          expected_outcome: compact({ output: readAnswer(expected) }),
          ...readSplits(row, new Row(metadata)),
          metadata,
        });
      });
    },
  },
};
