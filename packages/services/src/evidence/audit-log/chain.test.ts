import { parseJson } from "@crivo/core/values/json";
import { expect, test } from "vitest";
import { recoverWorkAcrossOrgs } from "#operate/jobs/recover-work";
import { dismissEvaluations, retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { recordAudit } from "#platform/audit/record-audit";
import { lockAgents } from "#platform/database/locks";
import { addLabels } from "#quality/labels/add-labels";
import { readAuditExport, verifyAgainst } from "#testing/audit-log";
import { evaluator, GOVERNED, runs, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { createCheckpoint, listCheckpoints } from "./checkpoints.ts";
import { listAuditEntries, summarizeAuditLog } from "./list-audit-entries.ts";
import { RECORDS_PER_SEAL, sealRecords } from "./seal-records.ts";

const { services, newOrg } = await useTestInstall();
const { db } = services;

const note = (tx, org, subject, after = undefined) =>
  recordAudit(tx, org.admin, { action: "test.noted", subject, after });
const keep = async (org) => (await createCheckpoint(org.admin, {})).file;
const sealedIn = async (org) => (await readAuditExport(org.admin)).filter(({ type }) => type === "record");
const decide = (tx, org, count) => tx.$executeRaw`
  INSERT INTO gate_decisions (id, org_id, agent, version, environment, purpose, verdict, reasons, requested_by, envelope, created_at)
  SELECT gen_random_uuid(), ${org.orgId}::uuid, 'a', 'v1', 'staging', 'check', 'error', '[]', '{}', '{}', now()
  FROM generate_series(1, ${count})`;

test("writers that overlap, span organizations or roll back leave one chain with no gap", async () => {
  const orgs = [await newOrg(), await newOrg()];
  const { entries } = await summarizeAuditLog(orgs[0].admin, {});
  const outcomes = await Promise.allSettled(
    Array.from({ length: 30 }, (_, index) =>
      db.$transaction(async (tx) => {
        for (const org of index % 2 ? orgs : orgs.toReversed()) await note(tx, org, `writer ${index}`);
        if (index % 3 === 0) throw new Error("rolled back");
      }),
    ),
  );

  expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).toEqual(Array(10).fill("rolled back"));
  for (const org of orgs) {
    expect((await summarizeAuditLog(org.admin, {})).entries).toBe(entries + 20);
    expect((await verifyAgainst(org.admin, await keep(org))).verdict).toBe("pass");
  }
});

test("an open transaction holds up no other writer, whatever it locks afterwards", async () => {
  const org = await newOrg();
  await db.$transaction(async (slow) => {
    await note(slow, org, "began first");
    await db.$transaction(async (quick) => {
      await lockAgents(quick, ["agent"]);
      await note(quick, org, "committed first");
    });
    await lockAgents(slow, ["agent"]);
  });
  const { data } = await listAuditEntries(org.admin, { subject_kind: "test" });
  expect(data.map(({ subject }) => subject)).toEqual(["began first", "committed first"]);
});

test("an entry hashes the same after PostgreSQL has stored it, whatever it holds", async () => {
  const org = await newOrg();
  const awkward = [
    { b: 1, a: 2, "10": 3, "9": 4, "": 5, "\u{1F600}": 6, "\uFB33": 7, $type: "DateTime", value: "x" },
    [1e21, 1e-7, 5e-324, 1.7976931348623157e308, 0.1 + 0.2, -0, Number.NaN, undefined],
    parseJson('{"__proto__": {"id": 12345678901234567890123}, "huge": 1e999}'),
    { "nul\0": "\0 \ud800 \u2028 \r\n \\u0000 '\"", when: new Date(0), gone: undefined },
    "2020-01-01T00:00:00+02:00",
    false,
    0,
  ];
  await db.$transaction(async (tx) => {
    for (const after of awkward) await note(tx, org, "awkward \0", after);
  });

  expect((await verifyAgainst(org.admin, await keep(org))).verdict).toBe("pass");
  const { data } = await listAuditEntries(org.admin, { subject_kind: "test" });
  expect(data.slice(0, 3).map(({ after }) => after)).toEqual([0, false, "2020-01-01T00:00:00+02:00"]);
});

test("the worker seals each judgment and decision once, in batches, and misses none that commits late", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.judged(runs(3, "v1"));
  await db.$transaction(async (late) => {
    await decide(late, org, 1);
    await decide(db, org, RECORDS_PER_SEAL);
    await Promise.all([sealRecords(services, org.orgId), sealRecords(services, org.orgId)]);
  });
  expect((await summarizeAuditLog(org.admin, {})).waiting).toBe(1);
  await recoverWorkAcrossOrgs(org.services, 0);
  await org.work();

  const { data } = await listAuditEntries(org.admin, { subject_kind: "seal" });
  expect(data.map(({ after }) => [after.judgments, after.decisions])).toEqual([
    [0, 1],
    [0, 3],
    [3, RECORDS_PER_SEAL - 3],
  ]);
  expect(await verifyAgainst(org.admin, await keep(org))).toMatchObject({ verdict: "pass", not_proven: [] });
});

test("retrying, dismissing and labelling leave what was sealed good, and each new judgment is sealed", async () => {
  let answer = ({ prompt }) => (prompt.includes("refused") ? { status: 400 } : verdict(null, "Can't tell."));
  const org = await newOrg({ answer: (request) => answer(request) });
  const measures = [{ ...evaluator().measures[0], may_abstain: true }];
  await org.apply({ ...GOVERNED, evaluators: [evaluator({ measures })] });
  const sent = ["retried", "labelled", "refused", "refused for good"].flatMap((output) => runs(1, "v1", output));
  await org.judged(sent);
  const evaluations = await org.evaluations();
  const [retried, labelled, refused, dismissed] = sent.map(
    ({ id }) => evaluations.find(({ execution_id }) => execution_id === id).id,
  );
  const kept = await keep(org);

  answer = () => verdict(4);
  await addLabels(org.admin, { labels: [{ execution_id: sent[1].id, evaluator: "quality", value: 5 }] });
  await dismissEvaluations(org.admin, { ids: [dismissed], reason: "The provider refuses it" });
  await retryEvaluations(org.admin, { ids: [retried, refused] });
  expect((await verifyAgainst(org.admin, kept)).verdict).toBe("pass");
  await org.work();

  expect((await verifyAgainst(org.admin, kept, await keep(org))).verdict).toBe("pass");
  const sealed = await sealedIn(org);
  const history = (id) => sealed.filter((line) => line.id === id).map(({ record }) => record.scores.solved);
  expect([retried, labelled, refused, dismissed].map(history)).toEqual([[null, 4], [null], [4], []]);
});

test("a log that stands still has one checkpoint, and a key limited to agents reaches none of this", async () => {
  const org = await newOrg();
  const viewer = await org.member("viewer");
  const [first, second] = await Promise.all([createCheckpoint(viewer, {}), createCheckpoint(org.admin, {})]);
  expect(second).toEqual(first);
  expect((await listCheckpoints(viewer, {})).data).toEqual([first]);

  const limited = await org.key(["read"], ["support"]);
  for (const useCase of [createCheckpoint, listCheckpoints, summarizeAuditLog, readAuditExport])
    await expect(useCase(limited, {})).rejects.toMatchObject({ code: "forbidden" });
});

test("the list filters, searches both states as plain text, and shows seals only when asked", async () => {
  const org = await newOrg();
  await db.$transaction((tx) => note(tx, org, "one", { reason: "Up 100% TODAY" }));
  org.advanceClock(3_600_000);
  await db.$transaction((tx) => note(tx, org, "two", { reason: "Up 1000 today" }));
  await decide(db, org, 1);
  await sealRecords(org.services, org.orgId);

  const subjects = async (filters) => (await listAuditEntries(org.admin, filters)).data.map(({ subject }) => subject);
  const from = new Date(org.services.now().getTime() - 1_800_000).toISOString();
  expect(await subjects({ q: "100% today" })).toEqual(["one"]);
  expect(await subjects({ from })).toEqual(["two"]);
  expect(await subjects({ to: from, action: "test.noted" })).toEqual(["one"]);
  expect(await subjects({ from, seals: true })).toEqual(["evidence", "two"]);
  expect(await subjects({ from, seals: true, actor_type: "system" })).toEqual(["evidence"]);
});
