import { readGoal, readSplits } from "./case-fields.ts";
import { readAnswer } from "./exchange.ts";
import type { FileFormat } from "./format.ts";
import { readRows } from "./read-rows.ts";
import { compact } from "./row.ts";

export const LANGFUSE_ITEMS: FileFormat = {
  name: "Langfuse dataset items",
  recognises: ({ row }) =>
    row.has("id", "input") && !row.has("output") && row.hasAny("dataset_id", "dataset_name", "source_trace_id"),
  columns: { id: "name", status: "name" },
  gives: {
    cases: (source) =>
      readRows(source, (row) => {
        if (row.text("status")?.toUpperCase() === "ARCHIVED") return source.translation.note("archived");
        return compact({
          id: row.need("id"),
          user_goal: readGoal(row.data("input")),
          expected_outcome: compact({ output: readAnswer(row.data("expected_output")) }),
          ...readSplits(row, row.row("metadata")),
          metadata: row.data("metadata"),
        });
      }),
  },
};
