import { EXECUTION_LAYOUT } from "../files/execution-layout.ts";
import type { Layout } from "../files/layout.ts";

export const RUN_LAYOUT: Layout = {
  ...EXECUTION_LAYOUT,
  kind: "runs",
  listKey: "runs",
  keyFields: ["case_id"],
  columns: {
    ...EXECUTION_LAYOUT.columns,
    variant: "name",
    split: "name",
    severity: "name",
    failure_mode: "name",
    case_digest: "name",
    dataset_version: "name",
    charter_constraints: "json",
    grades: "json",
  },
};
