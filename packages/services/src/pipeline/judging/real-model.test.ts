// Opt-in: docs/judges.md says how to run it. It tests the path to a real server, not how well the model judges.
import { readFileSync } from "node:fs";
import { parseJson } from "@crivo/core/values/json";
import { expect, test } from "vitest";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { createGuardedFetch } from "#platform/outbound/create-guarded-fetch";
import { evaluator } from "#testing/fixtures";
import { createTestOrg, useTestInstall } from "#testing/test-install";

const { CRIVO_TEST_JUDGE_URL: url, CRIVO_TEST_JUDGE_MODEL: model, CRIVO_TEST_EXECUTIONS: file } = process.env;
const install = url && model ? await useTestInstall() : undefined;

const BUILT_IN = [
  ["What is the capital of Portugal?", "Lisbon."],
  ["Cancel order 1182, please.", "Order 1182 is cancelled, and the refund will arrive in five days."],
  ["How do I reset my password?", "Our offices open at nine."],
].map(([input, output], index) => ({ id: `run-${index}`, agent: "support", input, output }));

function readExecutions() {
  if (!file) return BUILT_IN;
  const lines = new TextDecoder().decode(readFileSync(file)).split("\n");
  return lines.filter((line) => line.trim()).map(parseJson);
}

test.skipIf(!install)(
  "a real model judges executions, from governance file to stored score",
  async () => {
    const executions = readExecutions();
    const fetch = createGuardedFetch({ allow: [new URL(url).hostname] });
    const org = await createTestOrg({ ...install.services, fetch });
    await org.apply({
      providers: [
        {
          name: "real",
          type: "openai",
          base_url: url,
          concurrency: 1,
          timeout_seconds: 300,
          // Made up, so that the cost can be checked against the tokens.
          prices: { [model]: { input: 1, output: 1 } },
        },
      ],
      evaluators: [
        evaluator({
          provider: "real",
          model,
          parameters: { temperature: 0, max_output_tokens: 200 },
          prompt: "Request: {{ input }}\nAnswer: {{ output }}\n\nSay in one sentence whether the request was solved.",
        }),
      ],
    });

    await org.judged(executions);

    const rows = await org.evaluations();
    const judgments = await Promise.all(rows.map(({ id }) => getEvaluation(org.admin, { id })));
    console.table(
      judgments.map(({ execution_id, status, scores, attempts, rationale }) => ({
        execution_id,
        status,
        solved: scores?.solved,
        calls: attempts.length,
        said: (rationale ?? attempts.at(-1)?.error?.message)?.slice(0, 100),
      })),
    );

    expect(judgments).toHaveLength(executions.length);
    expect(judgments.filter(({ status }) => status === "scored").length).toBeGreaterThan(executions.length / 2);
    for (const { status, scores, attempts, raw_verdict, usage, cost_usd } of judgments) {
      expect(attempts.at(-1).answering_model).toBeTruthy();
      expect(usage.output_tokens).toBeGreaterThan(0);
      expect(Number(cost_usd)).toBe((usage.input_tokens + usage.output_tokens) / 1e6);
      if (status === "scored") expect(scores).toEqual(JSON.parse(raw_verdict).scores);
      // A small model may ramble into the cap. That is an error, asked twice, and never a score.
      else expect([status, ...attempts.map(({ outcome }) => outcome)]).toEqual(["error", "invalid", "invalid"]);
    }
  },
  1_800_000,
);
