import { recordHeartbeat } from "#pipeline/sweeps/heartbeat";
import { overrideVersion } from "#release/gate/override-gate";
import { advanceRollout } from "#release/rollouts/advance-rollout";
import { getCurrentRollout, getRollout } from "#release/rollouts/read-rollouts";
import { startRollout } from "#release/rollouts/start-rollout";
import { policy, runs } from "./fixtures.ts";

export const rule = (name, tool) => ({ name, type: "forbidden_tools", tools: [tool] });
export const conduct = (more = {}) => ({
  name: "conduct",
  kind: "rule",
  task: "Sound?",
  sampling: { rate: 1 },
  rules: [rule("solved", "give_up"), rule("safe", "delete")],
  ...more,
});
export const GOOD = { tool_calls: [] };
export const BAD = { tool_calls: [{ name: "give_up" }] };
export const SHADOW = { stage: "shadow" };
export const CANARY = { stage: "canary", share: 0.2 };

export const live = (count, version, more = GOOD, output = "") =>
  runs(count, version, output, { environment: "staging", ...more });
export const pairs = (count, candidate = GOOD, stable = GOOD) =>
  live(count, "v1", stable).flatMap((run) => [run, ...live(1, "v2", { ...candidate, shadow_of: run.id })]);
export const codesOf = ({ holds }) => holds.map(({ code }) => code);

/** v1 holds staging, which requires a rollout, and v2 would pass its gate. */
export async function readyToRollOut(newOrg, evaluators = [conduct()], judge = {}) {
  const org = await newOrg(judge);
  await recordHeartbeat(org.services);
  await org.apply({
    evaluators,
    policies: [policy({ evaluator: "conduct", measure: "safe", when: "equals", threshold: false })],
    environments: [{ name: "staging", min_evaluations: 1, require_rollout: true }],
  });
  await org.judged([...runs(10, "v1", "", GOOD), ...runs(30, "v2", "", GOOD)]);
  const override = (version) => overrideVersion(org.admin, { agent: "support", version, to: "staging", reason: "Go" });
  await override("v1");

  const metrics = [{ evaluator: "conduct", measure: "solved", margin: 0.3 }];
  const ask = (plan = {}) =>
    startRollout(org.admin, { agent: "support", version: "v2", to: "staging", metrics, ...plan });
  async function start(plan) {
    const { id } = (await ask(plan)).rollout;
    const get = () => getRollout(org.admin, { id });
    const evidence = () => get().then(({ steps, step }) => steps[step - 1].evidence[0]);
    return { id, get, evidence, advance: (more = {}) => advanceRollout(org.admin, { id, ...more }) };
  }
  const agentKey = await org.key(["ingest"], ["support"]);
  const published = () => getCurrentRollout(agentKey, { agent: "support", environment: "staging" });
  return { org, ask, start, published, override };
}
