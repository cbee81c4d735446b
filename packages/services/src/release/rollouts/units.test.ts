import { STRETCH_MS } from "@crivo/core/rollouts/conversations";
import { expect, test } from "vitest";
import { recordHeartbeat } from "#pipeline/sweeps/heartbeat";
import { policy } from "#testing/fixtures";
import { CANARY, codesOf, conduct, GOOD, live, pairs, readyToRollOut, SHADOW } from "#testing/rollouts";
import { useTestInstall } from "#testing/test-install";
import { watchRollout } from "./advance-rollout.ts";

const { newOrg } = await useTestInstall();

const rules = [{ name: "sound", type: "equals", field: "output", value: "good" }];
const scorer = (unit: object) => ({
  name: "part",
  kind: "rule",
  task: "Sound?",
  sampling: { rate: 1 },
  rules,
  ...unit,
});
const metrics = [{ evaluator: "part", measure: "sound", margin: 0.3 }];
const searches = (...results: string[]) => ({ tool_calls: results.map((result) => ({ name: "search", result })) });
const turn = (version: string, conversation_id: string, conversation_ended: boolean, output = "good") =>
  live(1, version, { ...GOOD, conversation_id, conversation_ended }, output);

test("a run's steps are one observation, their mean, in shadow and in a canary", async () => {
  const steps = scorer({ unit: "step", steps: { name: "search" } });
  const { org, start } = await readyToRollOut(newOrg, [conduct(), steps]);
  const rollout = await start({ steps: [SHADOW, CANARY], metrics });
  await org.judged(pairs(50, searches("good", "good", "good"), searches("good")));
  expect(await rollout.evidence()).toMatchObject({ verdict: "cleared", candidate: { scores: 50 } });
  await rollout.advance();
  await org.judged([...live(3, "v1", searches("good")), ...live(2, "v2", searches("good", "good", "good", "bad"))]);
  expect(await rollout.evidence()).toMatchObject({ stable: { scores: 3 }, candidate: { scores: 2, mean: 0.75 } });
});

test("conversations count in a canary in the order in which they began, and are refused in shadow", async () => {
  const { org, ask, start } = await readyToRollOut(newOrg, [conduct(), scorer({ unit: "conversation" })]);
  await expect(ask({ steps: [SHADOW, CANARY], metrics })).rejects.toThrow("nobody talks to a shadow");
  await org.judged(turn("v1", "before", false));
  const rollout = await start({ steps: [CANARY], metrics });
  await org.judged([...turn("v1", "before", true), ...turn("v1", "a", false), ...turn("v1", "a", true)]);
  await org.judged(turn("v2", "slow", false));
  await org.judged(turn("v2", "quick", true));
  expect(await rollout.evidence()).toMatchObject({ stable: { scores: 1 }, candidate: { scores: 0 } });
  await org.judged(turn("v2", "slow", true, "bad"));
  expect(await rollout.evidence()).toMatchObject({ stable: { scores: 1 }, candidate: { scores: 2, mean: 0.5 } });
});

test.each([{ unit: "step", steps: { name: "search" } }, { unit: "conversation" }])(
  "a hard failure in one $unit stops the rollout",
  async (unit) => {
    const measures = [{ name: "solved", type: "integer", min: 1, max: 5, hard_failure: [1] }];
    const judge = {
      name: "part",
      task: "Solved?",
      provider: "main",
      model: "stand-in",
      prompt: "{{ output }}",
      measures,
    };
    const { org, start } = await readyToRollOut(newOrg, [conduct()]);
    await org.apply({ evaluators: [{ ...judge, ...unit, sampling: { rate: 1 } }] });
    const rollout = await start({ steps: [CANARY], metrics: [{ evaluator: "part", measure: "solved" }] });
    const last = { ...searches("score:5", "score:1"), conversation_id: "crossing", conversation_ended: true };
    await org.judged([...turn("v1", "crossing", false), ...live(1, "v2", last, "score:1")]);
    await watchRollout(org.services, rollout.id);
    expect(await rollout.get()).toMatchObject({ status: "stopped", stop: { cause: "hard_failure" } });
  },
);

test("the final gate waits for the conversations that were open when the step cleared, and not for ever", async () => {
  const talk = conduct({ name: "talk", unit: "conversation", idle_seconds: 86_400 });
  const { org, start } = await readyToRollOut(newOrg, [conduct(), talk]);
  await org.apply({
    policies: [policy({ name: "t", evaluator: "talk", measure: "safe", when: "equals", threshold: false })],
  });
  await org.sweep();
  const rollout = await start({ steps: [CANARY] });
  await org.judged([
    ...live(60, "v1"),
    ...live(50, "v2"),
    ...turn("v2", "ends", false),
    ...turn("v2", "endless", false),
  ]);
  await watchRollout(org.services, rollout.id);
  await org.judged([...turn("v2", "ends", true), ...turn("v2", "later", false)]);
  await watchRollout(org.services, rollout.id);
  expect((await rollout.get()).holds).toMatchObject([{ message: expect.stringContaining("1 open conversation ") }]);

  org.advanceClock(STRETCH_MS + 1000);
  await recordHeartbeat(org.services);
  await watchRollout(org.services, rollout.id);
  await org.judged(turn("v2", "endless", false));
  expect(codesOf(await rollout.get())).toEqual([]);
  expect((await org.evaluations({ evaluator: "talk" })).flatMap((one) => one.conversation_id ?? []).sort()).toEqual([
    "endless",
    "ends",
  ]);
  expect(await rollout.advance()).toMatchObject({ status: "completed" });
});
