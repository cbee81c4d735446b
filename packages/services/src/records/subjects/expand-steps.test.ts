import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { expect, it } from "vitest";
import { evaluator, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";

const { newOrg } = await useTestInstall();

const call = (name, result = "score:5") => ({ name, arguments: { q: 1 }, result });

async function governed(more = {}) {
  const org = await newOrg();
  const steps = { unit: "step", steps: { kind: "tool", name: "search" }, prompt: "{{ input }} {{ output }}" };
  await org.apply({
    evaluators: [evaluator({ ...steps, ...more })],
    policies: [policy()],
    environments: [{ name: "staging", min_evaluations: 2 }],
  });
  return org;
}

it("judges each matching step of the sampled runs by itself, and no run that has none", async () => {
  const org = await governed({ sampling: { rate: 0.5 } });
  const tool_calls = [call("search"), call("refund", "score:1"), call("crm.search", "score:4")];
  const searching = runs(12, "v1", "score:1", { tool_calls });
  await org.judged([...searching, ...runs(6, "v1", "score:1", { tool_calls: [] })]);

  const drawn = searching.filter(({ id }) => sampleValue("", id) < 0.5);
  const found = (await org.evaluations()).map((one) => `${one.execution_id} ${one.step.id} ${one.scores.solved}`);
  expect(found.sort()).toEqual(drawn.flatMap(({ id }) => [`${id} call-1 5`, `${id} call-3 4`]).sort());
  await expectBundleToAgree(org, "v1");
});

it("shuts the gate for one bad step", async () => {
  const org = await governed();
  await org.judged(runs(3, "v1", "fine", { tool_calls: [call("search"), call("search", "score:1"), call("search")] }));
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
});

it("counts a run that does not record its calls as unjudged, not as one without steps", async () => {
  const org = await governed();
  await org.judged([...runs(2, "v1", "fine", { tool_calls: [call("search")] }), ...runs(1, "v1", "fine")]);
  expect(await org.evaluations({ status: "error" })).toMatchObject([{ error: { code: "steps_unknown" } }]);
  expect((await org.gate("v1")).codes).toEqual(["unjudged"]);
});
