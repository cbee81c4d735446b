import { saveCases } from "#quality/datasets/save-cases";
import { createDataset } from "#quality/datasets/save-dataset";
import { listPendingRuns } from "#release/experiments/list-pending-runs";
import { registerExperiment } from "#release/experiments/register-experiment";
import { submitRuns } from "#release/experiments/submit-runs";
import type { TestOrg } from "./test-install.ts";

/** Passes the output that the case expects, and knows one hard failure. */
export const EXACT = {
  name: "exact",
  kind: "rule",
  task: "Is the answer the expected one?",
  rules: [
    { name: "is_expected", type: "equals", field: "output", failure_mode: "reasoning" },
    { name: "no_deletes", type: "forbidden_tools", tools: ["delete"], hard_failure: "data_loss" },
  ],
};

export const cases = (count: number, split = "holdout", more: object = {}) =>
  Array.from({ length: count }, (_, index) => ({
    id: `${split}-${index}`,
    split,
    user_goal: `Question ${index}`,
    expected_outcome: { output: "right" },
    ...more,
  }));

/** For cases that a judge grades without an answer key. */
export const OPEN_ENDED = { expected_outcome: undefined };

export async function saveDataset(org: TestOrg, given: object[], name = "questions") {
  await createDataset(org.admin, { name, owner: "Test owner" });
  await saveCases(org.admin, { name, cases: given });
}

export const PLAN = { agent: "support", baseline: "v1", candidate: "v2", dataset: "questions", evaluators: ["exact"] };
export const SUPERIOR = { primary: { test: "superior" }, safety: { data_loss: 0 } };
export const RIGHT = { output: "right", tool_calls: [] };
export const WRONG = { output: "wrong", tool_calls: [] };

type Planned = { version: string; case_id: string; trial: number };
export const improving = ({ version }: Planned) => (version === "v1" ? WRONG : RIGHT);

export const register = (org: TestOrg, more: object = {}) => registerExperiment(org.admin, { ...PLAN, ...more });

/** Makes every run that is left, and has them graded. */
export async function runAll(org: TestOrg, id: string, agent: (planned: Planned) => object) {
  for (;;) {
    const { data } = await listPendingRuns(org.admin, { id, page_size: 500 });
    if (data.length === 0) return org.work();
    await submitRuns(org.admin, { id, runs: data.map(({ task: _, ...run }) => ({ ...run, ...agent(run) })) });
  }
}
