import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { describe, expect, it } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { runSweep } from "#operate/jobs/run-sweep";
import { requestBackfill } from "#pipeline/backfills/request-backfill";
import { listExecutions } from "#pipeline/executions/read-executions";
import { requestSweep } from "#pipeline/sweeps/request-sweep";
import { readMigrations } from "#platform/database/migrate";
import { MAX_TURNS } from "#records/subjects/conversations";
import { DAY_MS, evaluator, policy } from "#testing/fixtures";
import { ENDS, talkJudge as talk, turn } from "#testing/subjects";
import { MIGRATIONS_DIR, runSql } from "#testing/test-database";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";
import { withoutGuards } from "#testing/without-guards";

const { newOrg, databaseUrl } = await useTestInstall();

const staging = { name: "staging", min_evaluations: 2 };

async function governed(more = {}) {
  const org = await newOrg();
  await org.apply({ evaluators: [talk(more)], policies: [policy()], environments: [staging] });
  return org;
}

const ended = (names, more = {}) => names.flatMap((name) => [turn(name, 0, more), turn(name, 1, { ...ENDS, ...more })]);
const names = (count, prefix = "talk") => Array.from({ length: count }, (_, at) => `${prefix}-${at}`);
const judged = async (org) => (await org.evaluations({ superseded: false })).map((one) => one.conversation_id).sort();

describe("sampling", () => {
  it("takes a conversation whole by its id, and always if any turn's outcome says so", async () => {
    const org = await governed({ sampling: { rate: 0.3, salt: "s", always: ["error"] } });
    const all = names(30);
    const [drawn, [forced]] = [true, false].map((is) => all.filter((id) => sampleValue("s", id) < 0.3 === is));
    await org.judged(all.map((id) => turn(id, 0, { outcome: id === forced ? "error" : "success" })));
    expect(await judged(org)).toEqual([]);
    await org.judged(all.map((id) => turn(id, 1, { ...ENDS, outcome: "success" })));

    expect(await judged(org)).toEqual([...drawn, forced].sort());
    expect(await org.evaluations({ conversation_id: forced })).toMatchObject([
      { unit: "conversation", entry_path: "always", execution_id: `${forced}/1`, status: "scored" },
    ]);
    expect((await listExecutions(org.admin, {})).total).toBe(60);
    await expectBundleToAgree(org, "v1");
  });

  it("takes one for a filter that any turn's metadata meets, also once it is erased", async () => {
    const org = await newOrg();
    const topics = ["refund", "billing"];
    await org.apply({
      evaluators: topics.map((name) => talk({ name, sampling: { rate: 1, only_metadata: { topic: name } } })),
      policies: topics.map((name) => policy({ name, evaluator: name })),
    });
    const about = (name, ...all) => all.map((topic, at) => turn(name, at, { ...ENDS, metadata: { topic } }));
    await org.judged([...about("both", "refund", "billing", "bye"), ...about("neither", "hello", "bye")]);
    expect(await judged(org)).toEqual(["both", "both"]);
    await eraseExecutions(org.admin, { filter: { conversation_id: "both" }, reason: "The customer asked." });
    await expectBundleToAgree(org, "v1");
  });

  it("takes a run without a conversation as one of a single turn, at once", async () => {
    const org = await governed({ sampling: { rate: 0.5 } });
    const ids = names(12);
    await org.judged(ids.map((id) => turn(undefined, 0, { id })));
    const taken = (await org.evaluations()).map(({ execution_id }) => execution_id);
    expect(taken.sort()).toEqual(ids.filter((id) => sampleValue("", id) < 0.5).sort());
  });

  it("keeps apart the conversations of two agents, and a shadow's, that share an id", async () => {
    const org = await governed();
    await org.judged([
      turn("same", 0, ENDS),
      turn("same", 1, { ...ENDS, agent: "sales" }),
      turn("same", 2, { ...ENDS, version: "v2", shadow_of: "same/0" }),
    ]);
    const found = (await org.evaluations()).map(({ agent, version }) => `${agent} ${version}`);
    expect(found.sort()).toEqual(["sales v1", "support v1", "support v2"]);
  });

  it("leaves runs to their own evaluators, whose sample and bundle hold no conversation", async () => {
    const org = await governed();
    await org.apply({
      evaluators: [evaluator({ name: "each" })],
      policies: [policy({ name: "each", evaluator: "each" })],
    });
    await org.judged(ended(names(3)));
    expect([
      await org.evaluations({ unit: "execution" }),
      await org.evaluations({ unit: "conversation" }),
    ]).toMatchObject([{ length: 6 }, { length: 3 }]);
    await expectBundleToAgree(org, "v1");
  });

  it("lets a draft try the conversations that came before it", async () => {
    const org = await newOrg();
    await org.judged(ended(names(3)));
    await org.apply({ approve: false, evaluators: [talk()] });
    expect(await requestBackfill(org.admin, { evaluator: "quality", evaluator_version: 1 })).toMatchObject({
      selected: 3,
    });
    await org.work();
    expect(await judged(org)).toEqual(names(3));
  });
});

describe("a conversation that has not ended", () => {
  it("holds its version's gate and no other, until it has been idle", async () => {
    const org = await governed({ idle_seconds: 60 });
    await org.judged([...ended(names(2)), ...ended(names(2, "other"), { version: "v2" }), turn("open", 0)]);
    expect((await org.gate("v1")).reasons).toMatchObject([{ message: expect.stringContaining("1 open conversation") }]);
    expect((await org.gate("v2")).verdict).toBe("pass");

    org.advanceClock(61_000);
    await org.sweep();
    expect((await org.gate("v1")).verdict).toBe("pass");
  });

  it("is judged as it stands for a gate that waits", async () => {
    const org = await governed();
    await org.send([...ended(names(2)), turn("open", 0, { output: "score:1" }), turn("theirs", 0, { version: "v2" })]);
    expect((await org.waitForGate("v1")).codes).toEqual(["blocking_alert"]);
    expect(await judged(org)).not.toContain("theirs");
  });

  it("costs one judgment, however many sweeps it outlasts", async () => {
    const org = await governed();
    for (let at = 0; at < 5; at++) await org.judged([turn("long", at, at === 4 ? ENDS : {})]);
    await org.sweep();
    expect(await org.evaluations()).toHaveLength(1);
    expect(org.judge.requests).toHaveLength(1);
  });

  it("does not escape a waiting gate by ending after its cutoff", async () => {
    const org = await governed();
    await org.send([...ended(names(2)), turn("open", 0, { output: "score:1" })]);
    const sweep_id = await org.sweep();
    await org.send([turn("open", 1, ENDS)]);
    await runSweep(org.services, (await requestSweep(org.admin, {})).id);
    expect((await org.gate("v1", { sweep_id })).codes).toEqual(["evaluation_pending"]);
    await org.work();
    expect((await org.gate("v1", { sweep_id })).codes).toEqual(["blocking_alert"]);
  });
});

it("judges a later turn as a new revision, and keeps the earlier judgment, superseded", async () => {
  const org = await governed();
  await org.judged([turn("late", 1, { ...ENDS, started_at: "2026-03-01T10:01:00Z" })]);
  await org.judged([turn("late", 0, { started_at: "2026-03-01T10:00:00Z" })]);
  expect(await org.evaluations()).toMatchObject([
    { execution_revision: 2, superseded: false, status: "scored" },
    { execution_revision: 1, superseded: true, status: "scored" },
  ]);
  expect(org.judge.requests.at(-1).prompt.match(/(asks|says) \d/g)).toEqual(["asks 0", "says 0", "asks 1", "says 1"]);
});

describe("a conversation that crosses versions", () => {
  const crossing = (name, output) => [turn(name, 0, { output }), turn(name, 1, { ...ENDS, version: "v2" })];

  it("is evidence for neither", async () => {
    const org = await governed();
    await org.send(names(3).flatMap((name) => crossing(name, "score:5")));
    for (const version of ["v1", "v2"])
      expect((await org.waitForGate(version)).reasons).toMatchObject([
        {
          code: "insufficient_evidence",
          remedy: expect.stringMatching(/shares 3 conversations.* 2 more conversations/),
        },
      ]);
  });

  it("holds the first version's gate from the moment that the other's turn comes, and no shadow's turn does", async () => {
    const org = await governed();
    await org.judged([...ended(names(2)), turn("both", 0, ENDS)]);
    const ofV2 = { ...ENDS, version: "v2" };
    await org.send([turn("theirs", 0, ofV2), turn("both", 1, { ...ofV2, shadow_of: "both/0" })]);
    expect((await org.gate("v1")).codes).toEqual([]);
    await org.send([turn("both", 2, { ...ofV2, output: "score:1" })]);
    expect((await org.gate("v1")).codes).toEqual(["evaluation_pending"]);
    expect((await org.waitForGate("v1")).codes).toEqual(["blocking_alert"]);
  });

  it.each([
    ["a breach", "score:1", "blocking_alert"],
    ["a missing score", "reply:prose", "unjudged"],
  ])("binds each of them by %s, and no other version", async (_, output, code) => {
    const org = await governed();
    const versions = ["v1", "v2", "v3"];
    await org.judged([
      ...versions.flatMap((version) => ended(names(2, version), { version })),
      ...crossing("both", output),
    ]);
    const answers = await Promise.all(versions.map((version) => org.gate(version)));
    expect(answers.map(({ codes }) => codes)).toEqual([[code], [code], []]);
    await expectBundleToAgree(org, "v3");
  });
});

describe("the gate", () => {
  it("has the conversations judged that came before their evaluator, and takes more while it has too few", async () => {
    const org = await newOrg();
    await org.judged(ended(names(8)));
    org.advanceClock(2 * DAY_MS);
    await org.apply({ evaluators: [talk({ sampling: { rate: 0 } })], policies: [policy()], environments: [staging] });
    expect((await org.gate("v1")).codes).toContain("evaluation_pending");
    await org.sweep();
    expect((await org.gate("v1")).codes).toContain("unjudged");

    expect((await org.waitForGate("v1")).verdict).toBe("pass");
    const first = names(8).sort((a, b) => sampleValue("", a) - sampleValue("", b));
    expect(await judged(org)).toEqual(first.slice(0, 2).sort());
    await expectBundleToAgree(org, "v1");
  });

  it("counts a conversation with too many turns as unjudged", async () => {
    const org = await governed();
    const turns = Array.from({ length: MAX_TURNS + 1 }, (_, at) => turn("default", at));
    for (let at = 0; at < turns.length; at += 1000) await org.send(turns.slice(at, at + 1000));
    await org.send(ended(names(2)));
    expect((await org.waitForGate("v1")).codes).toEqual(["unjudged"]);
    expect(await org.evaluations({ status: "error" })).toMatchObject([{ error: { code: "conversation_too_large" } }]);
  });
});

describe("erasing a turn", () => {
  const erase = (org, ids) => eraseExecutions(org.admin, { filter: { ids }, reason: "The customer asked." });

  it("takes its words out of the conversation and of its judgment, and leaves the other turns", async () => {
    const org = await governed();
    await org.judged([turn("talk", 0, { input: "marker-4417" }), turn("talk", 1, ENDS)]);
    await erase(org, ["talk/0"]);
    const { db } = org.services;
    const holding = { where: { content: { contains: "marker-4417" } } };
    expect([await db.executionPayload.count(holding), await db.evaluationPrompt.count(holding)]).toEqual([0, 0]);
    expect((await listExecutions(org.admin, {})).data.map(({ erased }) => erased !== null)).toEqual([false, true]);
  });

  it("before a sweep changes no sample, and leaves the conversation unjudged", async () => {
    const org = await governed({ sampling: { rate: 0.5, salt: "s" } });
    const turns = ended(names(12));
    await org.send(turns);
    await erase(
      org,
      turns.map(({ id }) => id),
    );
    await org.sweep();
    const evaluations = await org.evaluations();
    const drawn = names(12).filter((id) => sampleValue("s", id) < 0.5);
    expect(evaluations.map(({ execution_id }) => execution_id).sort()).toEqual(drawn.map((id) => `${id}/1`).sort());
    expect(evaluations.map(({ error }) => error.code)).toEqual(drawn.map(() => "content_erased"));
  });
});

it.each([
  [{ unit: "step" }, "steps"],
  [{ unit: "step", steps: {} }, "steps"],
  [{ steps: { name: "search" } }, "steps"],
  [{ idle_seconds: 5 }, "idle_seconds"],
  [{ unit: "conversation" }, "unit"],
])("refuses %o, naming the field", async (fields, field) => {
  const org = await newOrg();
  if (field === "unit") await org.apply({ evaluators: [evaluator()] });
  await expect(org.apply({ evaluators: [evaluator(fields)] })).rejects.toMatchObject({
    details: [{ field: `evaluators[0].${field}` }],
  });
});

it("makes no new version of an evaluator whose defaults are spelt out", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator(), talk({ name: "talk" })] });
  const again = [evaluator({ unit: "execution" }), talk({ name: "talk", idle_seconds: 600 })];
  expect((await org.apply({ evaluators: again })).changes).toEqual([]);
});

it("finds the conversations of runs that an earlier release stored, whatever their text holds", async () => {
  const org = await governed();
  const ids = ['a "quoted" \\u0000 id', "olá 👋"];
  await org.send(ended(ids, { input: "\u0000 \ud800 \\\u0000 \\u0000", metadata: { conversation_id: "another" } }));
  const { script } = (await readMigrations(MIGRATIONS_DIR)).find(({ name }) =>
    name.endsWith("conversations_and_steps"),
  );
  await withoutGuards(org.services.db, async () => {
    await runSql(
      databaseUrl,
      "UPDATE executions SET conversation_id = NULL, conversation_key = NULL WHERE org_id = $1",
      [org.orgId],
    );
    await runSql(databaseUrl, `${/^UPDATE executions[^;]+/m.exec(script)[0]} AND org_id = $1`, [org.orgId]);
  });
  await org.sweep();
  expect(await judged(org)).toEqual(ids);
  for (const conversation_id of ids) expect((await listExecutions(org.admin, { conversation_id })).total).toBe(2);
});
