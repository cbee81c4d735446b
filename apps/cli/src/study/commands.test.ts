import { measureSchema } from "@crivo/core/evaluators/measure";
import { summarizeMeasure } from "@crivo/core/study/summarize";
import { expect, test } from "vitest";
import { runCli } from "../testing/run-cli.ts";
import { startScriptedServer } from "../testing/scripted-server.ts";

const plan = { id: "s", evaluator_version: 2, labels: 20, judgments: 80, estimated_cost_usd: "0.2" };
const running = {
  id: "s",
  judgments: 80,
  judged: 3,
  unjudged: 0,
  unjudged_cause: null,
  cost_usd: null,
  error: null,
  measures: null,
};

async function studyEndingIn(ending: object) {
  const states = [running, { ...running, ...ending }];
  const server = await startScriptedServer(({ body }) => ({ body: body ? plan : { data: [states.shift()] } }));
  return runCli(["study", "quality", "--wait"], server.env);
}

test("study --wait prints each arm, or exits 3 with the cause of a failure", async () => {
  const observations = Array.from({ length: 20 }, (_, n) => ({
    group: `${n}`,
    gold: true,
    scores: { none: n < 10, both: true },
  }));
  const measures = [summarizeMeasure(measureSchema.parse({ name: "ok", type: "boolean" }), observations)];
  const [done, failed] = await Promise.all([
    studyEndingIn({ measures }),
    studyEndingIn({ error: "The budget is spent." }),
  ]);
  expect(done.code).toBe(0);
  expect(done.stdout).toMatch(/Both +20 +0\.00 +-0\.50 \(-0\.70 to -0\.21\) +gain\n/);
  expect(done.stdout).toMatch(/Episodes only +0 +unknown +unknown +unknown\n/);
  expect(failed).toMatchObject({ code: 3, stderr: expect.stringContaining("The budget is spent.") });
});
