import { verifyBundle } from "@crivo/core/bundles/verify-bundle";
import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { expect, test } from "vitest";
import { getEvidenceBundle } from "#evidence/bundles/read-bundle";
import { gradeQueued } from "#pipeline/judging/grade-queued";
import { recordHeartbeat } from "#pipeline/sweeps/heartbeat";
import { evaluateByHand } from "#quality/evaluators/evaluate-by-hand";
import { advanceRollout } from "#release/rollouts/advance-rollout";
import { startRollout } from "#release/rollouts/start-rollout";
import { stopRollout } from "#release/rollouts/stop-rollout";
import { policy, runs } from "#testing/fixtures";
import { useInterleaving } from "#testing/interleave";
import { useTestInstall } from "#testing/test-install";
import { promoteVersion } from "./ask-gate.ts";

const { newOrg, services, databaseUrl } = await useTestInstall();
const { parties, interleave } = useInterleaving(services, databaseUrl, ["mover", "grader"]);

const ALL = Number.POSITIVE_INFINITY;
const GOOD = { tool_calls: [] };
const ROUNDS = Number(process.env.CRIVO_RACE_ROUNDS ?? 32);

async function governedOrg() {
  const org = await newOrg();
  const rules = [{ name: "safe", type: "forbidden_tools", tools: ["delete"] }];
  await org.apply({
    evaluators: [{ name: "conduct", kind: "rule", task: "Safe?", sampling: { rate: 1 }, rules }],
    policies: [policy({ evaluator: "conduct", measure: "safe", when: "equals", threshold: false })],
    environments: [{ name: "staging", min_evaluations: 1 }],
  });
  return org;
}

/** Round 0 lets the move go first, which tells how long both sides are. The others cut both at seeded places. */
function schedule(seed: string, round: number, rounds: number, lengths: { mover: number; grader: number }) {
  if (round === 0) return [["mover", ALL]];
  const draw = (name: string) => sampleValue(seed, `${round} ${name}`);
  const mover = ["mover", Math.floor(((round - 1 + draw("mover")) / (rounds - 1)) * lengths.mover)];
  const grader = ["grader", Math.floor(draw("grader") * lengths.grader)];
  const [first, second] = draw("first") < 0.5 ? [mover, grader] : [grader, mover];
  return [first, second, ...(draw("last") < 0.7 ? [["grader", ALL]] : [["mover", ALL]])];
}

/** Has a bad run of the version graded while `move` tries to move it. Only the agent's lock stands between them. */
async function race(org, version, turns, move) {
  const [bad] = runs(1, version, "", { tool_calls: [{ name: "delete" }] });
  await org.send([bad]);
  await evaluateByHand(org.admin, { evaluator: "conduct", execution_ids: [bad.id] });
  org.jobs.length = 0;
  const [moved, graded] = await interleave(
    {
      mover: (db) => move({ ...org.admin, db, gateDeadlineMs: 120_000 }),
      grader: (db) => gradeQueued({ ...org.services, db }, org.orgId, new AbortController().signal),
    },
    turns,
  );
  expect(graded.status).toBe("fulfilled");
  const commitAfter = ({ statements }, text) =>
    statements.slice(statements.findIndex((one) => one.text.includes(text))).find((one) => one.text === "COMMIT");
  const opened = commitAfter(parties.grader, "INSERT INTO alerts");
  const decided = commitAfter(parties.mover, "pg_advisory_xact_lock");
  const lengths = { mover: parties.mover.statements.length, grader: parties.grader.statements.length };
  return { moved, lengths, alertWasFirst: opened.sent < decided.sent };
}

test("promotions that race with alerts never let a blocked version through", async () => {
  const org = await governedOrg();
  const versions = Array.from({ length: ROUNDS }, (_, round) => `v${round}`);
  await org.judged(versions.flatMap((version) => runs(1, version, "", GOOD)));
  const sweep_id = await org.sweep();
  const outcomes = [];
  let lengths: { mover: number; grader: number };
  for (const [round, version] of versions.entries()) {
    const turns = schedule("promotions", round, ROUNDS, lengths);
    const raced = await race(org, version, turns, (ctx) =>
      promoteVersion(ctx, { agent: "support", version, to: "staging", sweep_id }),
    );
    lengths ??= raced.lengths;
    const { moved, reasons, decision_id } = raced.moved.value;
    const moves = await services.db.promotion.count({
      where: { agent_version: { name: version }, agent: { org_id: org.orgId } },
    });
    expect({ moved, moves, codes: reasons.map(({ code }) => code) }, `round ${round}: ${turns}`).toEqual(
      raced.alertWasFirst
        ? { moved: false, moves: 0, codes: ["blocking_alert"] }
        : { moved: true, moves: 1, codes: [] },
    );
    if (moved) expect(verifyBundle(await getEvidenceBundle(org.admin, { id: decision_id })).problems).toEqual([]);
    outcomes.push(moved);
  }
  expect(new Set(outcomes.slice(1))).toEqual(new Set([true, false]));
}, 900_000);

test.each([
  ["last", [{ stage: "shadow" }]],
  ["first", [{ stage: "shadow" }, { stage: "canary", share: 0.2 }]],
])(
  "a rollout's %s step is never passed by a candidate that an alert blocked first",
  async (which, steps) => {
    const org = await governedOrg();
    const rounds = Math.ceil(ROUNDS / 5);
    const versions = Array.from({ length: rounds }, (_, round) => `v${round}`);
    await org.judged(["stable", ...versions].flatMap((version) => runs(1, version, "", GOOD)));
    await org.promote("stable");
    const outcomes = [];
    let [lengths, stable] = [undefined, "stable"];
    for (const [round, version] of versions.entries()) {
      await recordHeartbeat(services);
      const metrics = [{ evaluator: "conduct", measure: "safe", margin: 0.5 }];
      const { id } = (await startRollout(org.admin, { agent: "support", version, to: "staging", metrics, steps }))
        .rollout;
      const live = (name, more = {}) => runs(1, name, "", { ...GOOD, environment: "staging", ...more })[0];
      await org.judged(
        Array.from({ length: 30 }, () => live(stable)).flatMap((run) => [run, live(version, { shadow_of: run.id })]),
      );

      const turns = schedule(which, round, rounds, lengths);
      const raced = await race(org, version, turns, (ctx) => advanceRollout(ctx, { id }));
      lengths ??= raced.lengths;
      const { step, status, promotion_decision_id } = await services.db.rollout.findUniqueOrThrow({ where: { id } });
      const passed = which === "last" ? { step: 1, status: "completed" } : { step: 2, status: "running" };
      expect({ step, status }, `round ${round}: ${turns}`).toEqual(
        raced.alertWasFirst ? { step: 1, status: "stopped" } : passed,
      );
      if (status === "running") await stopRollout(org.admin, { id, reason: "The round is over." });
      if (promotion_decision_id) {
        expect(verifyBundle(await getEvidenceBundle(org.admin, { id: promotion_decision_id })).problems).toEqual([]);
        stable = version;
      }
      outcomes.push(status === "stopped");
    }
    expect(new Set(outcomes.slice(1))).toEqual(new Set([true, false]));
  },
  900_000,
);
