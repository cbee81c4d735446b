import { expect, test } from "vitest";
import { retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { addLabels } from "#quality/labels/add-labels";
import { answerByOutput, evaluator } from "#testing/fixtures";
import { BAD, CANARY, codesOf, conduct, GOOD, live, pairs, readyToRollOut, rule, SHADOW } from "#testing/rollouts";
import { useTestInstall } from "#testing/test-install";

const { newOrg, services } = await useTestInstall();
const ready = (...args) => readyToRollOut(newOrg, ...args);

/** One turn of each of 60 conversations, or of 60 for each version in a canary. */
function turn({ stage }, candidate = GOOD) {
  return Array.from({ length: 60 }, (_, index) => {
    const [own, other] = [{ conversation_id: `a${index}` }, { conversation_id: `b${index}` }];
    return stage === "shadow"
      ? pairs(1, { ...candidate, ...own }, { ...GOOD, ...own })
      : [...live(1, "v1", { ...GOOD, ...own }), ...live(1, "v2", { ...candidate, ...other })];
  }).flat();
}

/** Runs are stamped by the database's clock, so time passes by moving all that has happened back. */
const passMinutes = (org, minutes) =>
  services.db.$transaction(async (tx) => {
    const back = `${minutes} minutes`;
    await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
    for (const table of ["executions", "evaluations", "ingest_batches"]) {
      const move = `UPDATE ${table} SET received_at = received_at - $1::interval WHERE org_id = $2::uuid`;
      await tx.$executeRawUnsafe(move, back, org.orgId);
    }
    await tx.$executeRaw`
      UPDATE rollout_steps SET started_at = started_at - ${back}::interval
      WHERE rollout_id IN (SELECT id FROM rollouts WHERE org_id = ${org.orgId}::uuid)`;
  });

test.each([SHADOW, CANARY])("a candidate that fails from the second turn on is stopped in $stage", async (step) => {
  const { org, start } = await ready();
  const rollout = await start({ steps: [step] });
  await org.judged([...turn(step), ...turn(step, BAD), ...turn(step, BAD), ...turn(step, BAD)]);
  expect(await rollout.get()).toMatchObject({ stop: { cause: "harm" } });
  expect((await rollout.evidence()).candidate.mean).toBe(0.25);
});

test.each([SHADOW, CANARY])("first turns clear no $stage while conversations may go on", async (step) => {
  const { org, start } = await ready();
  await org.judged(live(1, "v1", { ...GOOD, conversation_id: "earlier" }));
  await passMinutes(org, 10);
  await org.judged(live(1, "v1", { ...GOOD, conversation_id: "earlier" }));
  const rollout = await start({ steps: [step] });
  await org.judged(turn(step));
  expect(await rollout.evidence()).toMatchObject({ verdict: "undecided", candidate: { scores: 0 } });

  // Later turns may have come and not been sampled yet, so only a sweep ends the wait.
  await passMinutes(org, 5);
  await org.judged(turn(step));
  expect((await rollout.get()).can_advance).toBe(false);
  await passMinutes(org, 6);
  await org.sweep();
  expect(await rollout.evidence()).toMatchObject({ verdict: "cleared", candidate: { scores: 60 }, waiting: 0 });
});

test("a conversation that goes on for hours counts again, and never changes what has counted", async () => {
  const { org, start } = await ready();
  const rollout = await start({ steps: [SHADOW] });
  const next = (candidate) => pairs(1, { ...candidate, conversation_id: "c" }, { ...GOOD, conversation_id: "c" });
  await org.judged(next(GOOD));
  await passMinutes(org, 120);
  await org.judged([...next(BAD), ...next(BAD)]);
  expect(await rollout.evidence()).toMatchObject({ candidate: { scores: 1, mean: 1 }, waiting: 1 });
  await passMinutes(org, 31);
  await org.sweep();
  expect(await rollout.evidence()).toMatchObject({ candidate: { scores: 2, mean: 0.5 }, waiting: 0 });
});

const metrics = (margin) => [{ evaluator: "conduct", measure: "solved", margin }];

test("shadows that never report hold the step, until they are in and sampled", async () => {
  const { org, start } = await ready();
  const rollout = await start({ steps: [SHADOW], metrics: metrics(0.15) });
  const hard = live(50, "v1");
  await org.judged([...pairs(200), ...hard]);
  expect(await rollout.evidence()).toMatchObject({ verdict: "cleared", left_out: { runs: 50 } });
  await expect(rollout.advance()).rejects.toThrow("50 sampled live runs have no shadow");

  await org.send(hard.flatMap(({ id }) => live(1, "v2", { ...GOOD, shadow_of: id })));
  expect(codesOf(await rollout.get())).toEqual(["shadows_missing"]);
  await org.sweep();
  expect((await rollout.get()).can_advance).toBe(true);
});

test("a few lost shadows, a late start and ineligible runs hold nothing", async () => {
  const { org, start } = await ready();
  const rollout = await start({ steps: [SHADOW], eligible_slices: ["faq"] });
  const faq = { ...GOOD, slices: ["faq"] };
  await org.judged(live(100, "v1", faq));
  await org.judged([...pairs(80, faq, faq), ...live(2, "v1", faq), ...live(100, "v1")]);
  expect(await rollout.get()).toMatchObject({ can_advance: true, steps: [{ evidence: [{ left_out: { runs: 2 } }] }] });
});

test("a shadow that sampling passed over is not missing", async () => {
  const { org, start } = await ready([conduct({ sampling: { rate: 0.5 } })]);
  const rollout = await start({ steps: [SHADOW] });
  await org.judged(pairs(240));
  expect(await rollout.get()).toMatchObject({ can_advance: true, steps: [{ evidence: [{ left_out: { runs: 0 } }] }] });
});

test("whoever shadows a share of the traffic on purpose is held to that share", async () => {
  const { org, start } = await ready();
  const rollout = await start({ steps: [SHADOW], shadowed_share: 0.25 });
  await org.judged([...pairs(60), ...live(180, "v1")]);
  expect((await rollout.get()).can_advance).toBe(true);
  await org.judged(live(120, "v1"));
  expect(codesOf(await rollout.get())).toEqual(["shadows_missing"]);
});

test("bad runs without a version hold a canary, since they may be the candidate's", async () => {
  const { org, start } = await ready();
  const rollout = await start({ steps: [CANARY] });
  await org.judged([...live(80, "v1"), ...live(80, "v2"), ...live(40, undefined, BAD)]);
  expect(await rollout.evidence()).toMatchObject({ verdict: "cleared", left_out: { runs: 40 } });
  expect(codesOf(await rollout.get())).toEqual(["versions_missing"]);
  await org.judged([...live(300, "v1"), ...live(300, "v2")]);
  expect((await rollout.get()).can_advance).toBe(true);
});

const edition = (number) =>
  conduct({ rules: [rule("solved", "give_up"), rule("safe", "delete"), rule(`r${number}`, "x")] });

test("however often the interval starts again, the rollout's alpha is spent once", async () => {
  const { org, start } = await ready();
  const rollout = await start({ steps: [SHADOW] });
  const spent = [];
  for (let restarts = 0; restarts < 4; restarts++) {
    await org.judged(pairs(2));
    spent.push((await rollout.evidence()).alpha);
    await org.apply({ evaluators: [edition(restarts)] });
  }
  expect(spent.reduce((sum, alpha) => sum + alpha)).toBeLessThan(0.05);
  await org.judged(pairs(100));
  expect(await rollout.get()).toMatchObject({ can_advance: true, steps: [{ evidence: [{ restarts: 4 }] }] });
});

test("harm that builds over restarts stops the rollout, though no interval alone shows it", async () => {
  const { org, start } = await ready();
  const rollout = await start({ steps: [SHADOW] });
  for (let restarts = 0; restarts < 3; restarts++) {
    expect((await rollout.get()).status).toBe("running");
    await org.apply({ evaluators: [edition(restarts)] });
    await org.judged(pairs(12, BAD));
  }
  expect((await rollout.get()).stop).toMatchObject({
    cause: "harm",
    message: expect.stringContaining("started again"),
  });
});

const measures = [{ name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5], hard_failure: [1] }];
const quality = (prompt = "") => evaluator({ measures, prompt: `${prompt} {{ output }}` });
const BY_JUDGE = { steps: [SHADOW], metrics: [{ evaluator: "quality", measure: "solved", margin: 0.3 }] };
const answer = ({ prompt }) =>
  prompt.includes("hard") && !prompt.includes("Mended") ? { status: 400 } : answerByOutput({ prompt });

test("a new answering model does not hide the harm that the last one had just shown", async () => {
  const byModel = (call) => ({ text: answerByOutput(call), model: call.prompt.includes("by:b") ? "b" : "a" });
  const { org, start } = await ready([conduct(), quality()], { answer: byModel });
  const rollout = await start(BY_JUDGE);
  await org.judged([
    ...pairs(1, { ...GOOD, output: "by:a" }),
    ...pairs(20, { ...GOOD, output: "score:2" }),
    ...pairs(1, { ...GOOD, output: "by:b" }),
  ]);
  expect((await rollout.get()).stop?.cause).toBe("harm");
});

test.each([
  ["score:2", 20, "harm"],
  ["score:1", 1, "hard_failure"],
])("runs that a newer evaluator version retried with %s still stop it", async (score, count, cause) => {
  const { org, start } = await ready([conduct(), quality()], { answer });
  const rollout = await start(BY_JUDGE);
  await org.judged(pairs(count, { ...GOOD, output: `hard ${score}` }));
  expect(codesOf(await rollout.get())).toContain("unjudged");
  await org.apply({ evaluators: [quality("Mended")] });
  await retryEvaluations(org.admin, { filter: { evaluator: "quality" } });
  await org.work();
  expect((await rollout.get()).stop?.cause).toBe(cause);
});

test("a hard failure that is at the judge while the evaluator is edited stops it", async () => {
  const editing = async (call) => {
    if (call.prompt.includes("score:1")) await org.apply({ evaluators: [quality("Edited")] });
    return answerByOutput(call);
  };
  const { org, start } = await ready([conduct(), quality()], { answer: editing });
  const rollout = await start(BY_JUDGE);
  await org.judged(pairs(1, { ...GOOD, output: "score:1" }));
  expect((await rollout.get()).stop?.cause).toBe("hard_failure");
});

test("one failed judgment holds a step, a gold label settles it, and labels outrank the judge", async () => {
  const { org, start } = await ready([conduct(), quality()], { answer });
  const rollout = await start(BY_JUDGE);
  const [good, failed] = [pairs(60), pairs(1, { ...GOOD, output: "hard" })];
  const label = (runs, value) =>
    addLabels(org.admin, {
      labels: runs.flatMap(({ id, shadow_of }) => (shadow_of ? { execution_id: id, evaluator: "quality", value } : [])),
    });
  await org.judged([...good, ...failed]);
  expect(codesOf(await rollout.get())).toEqual(["unjudged"]);
  await label(failed, 5);
  expect((await rollout.get()).can_advance).toBe(true);
  await label(good, 2);
  await expect(rollout.advance()).rejects.toMatchObject({ code: "rollout_ended" });
});

test("with four eyes, one person's label settles no step, and still stops a rollout on a hard failure", async () => {
  const { org, start } = await ready([conduct(), quality()], { answer });
  const rollout = await start(BY_JUDGE);
  await org.member("editor");
  await org.apply({ organization: { four_eyes: true } });
  const [good, failed] = [pairs(60), pairs(1, { ...GOOD, output: "hard" })];
  const label = (runs, value) =>
    addLabels(org.admin, {
      labels: [{ execution_id: runs.find((run) => run.shadow_of).id, evaluator: "quality", value }],
    });
  await org.judged([...good, ...failed]);
  await label(failed, 5);
  expect(codesOf(await rollout.get())).toEqual(["unjudged"]);
  await label(good, 1);
  await expect(rollout.advance()).rejects.toMatchObject({ code: "rollout_ended" });
  expect((await rollout.get()).stop?.cause).toBe("hard_failure");
});
