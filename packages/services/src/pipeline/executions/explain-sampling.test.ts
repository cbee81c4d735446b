import { expect, test } from "vitest";
import { DAY_MS, evaluator } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { explainSampling } from "./explain-sampling.ts";

const { newOrg } = await useTestInstall();
// Its value with no salt is 0.4903.
const RUN = { id: "run-1", agent: "support", outcome: "failure", output: "score:5" };

async function decisions(caller) {
  const { evaluators } = await explainSampling(caller, { id: RUN.id });
  return Object.fromEntries(evaluators.map(({ evaluator, decision }) => [evaluator, decision]));
}

test("every evaluator has an answer, before the sweep and after it", async () => {
  const org = await newOrg();
  const samplings = {
    always: { rate: 0, always: ["failure"] },
    sampled: { rate: 0.5 },
    not_sampled: { rate: 0.49 },
    filtered: { rate: 1, only: ["billing"] },
    inactive: undefined,
  };
  await org.apply({ evaluators: Object.entries(samplings).map(([name, sampling]) => evaluator({ name, sampling })) });
  await org.send([RUN]);
  expect(await decisions(org.admin)).toMatchObject({ sampled: "awaiting_sweep", inactive: "inactive" });

  await org.sweep();
  org.advanceClock(2 * DAY_MS);
  await org.apply({ evaluators: [evaluator({ name: "too_early" })] });
  const names = [...Object.keys(samplings), "too_early"];
  expect(await decisions(org.admin)).toEqual(Object.fromEntries(names.map((name) => [name, name])));
  expect((await org.evaluations()).map(({ evaluator }) => evaluator).sort()).toEqual(["always", "sampled"]);
});

test("the answer is by the revision that decided, not by today's", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator({ sampling: { rate: 0.1 } })] });
  await org.judged([RUN]);
  await org.apply({ evaluators: [evaluator({ sampling: { rate: 1, salt: "new" } })] });
  expect((await explainSampling(org.admin, { id: RUN.id })).evaluators).toMatchObject([
    { decision: "not_sampled", sampling: { rate: 0.1, salt: "", value: 0.4902937823295941, revision: 1 } },
  ]);

  await expect(decisions((await newOrg()).admin)).rejects.toMatchObject({ code: "not_found" });
  await expect(decisions(await org.key(["read"], ["billing"]))).rejects.toMatchObject({ code: "not_found" });
});
