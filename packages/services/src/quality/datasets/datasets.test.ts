import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { MAX_EXECUTION_BYTES } from "@crivo/core/executions/execution";
import { parseJson } from "@crivo/core/values/json";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { exportList } from "#evidence/exports/export-list";
import { createApiKey } from "#governance/access/api-keys";
import { authenticateSession } from "#governance/access/authenticate";
import { changeHoldoutAccess, changeMemberRole } from "#governance/access/members";
import { startSession } from "#governance/access/sessions";
import { exportGovernance } from "#governance/files/export-governance";
import { getFailureModes } from "#governance/settings/failure-modes";
import { recordHoldoutUse } from "#records/datasets/holdout";
import { findDatasetVersion, loadCases } from "#records/datasets/stored-dataset";
import { listPendingRuns } from "#release/experiments/list-pending-runs";
import { registerExperiment } from "#release/experiments/register-experiment";
import { useTestInstall } from "#testing/test-install";
import { diffVersions } from "./diff-versions.ts";
import { getCase, listCases } from "./read-cases.ts";
import { getDataset, listDatasets, listDatasetVersions } from "./read-datasets.ts";
import { importCases, saveCases } from "./save-cases.ts";
import { createDataset, updateDataset } from "./save-dataset.ts";
import { verifyCases } from "./verify-cases.ts";

const { newOrg, services } = await useTestInstall();
const name = "refunds";
const of = (id, more = {}) => ({ id, user_goal: `Goal of ${id}`, ...more });
const refusal = (promise) =>
  promise.then(() => expect.unreachable()).catch(({ code, message, details }) => ({ code, message, details }));

async function withCases(cases) {
  const org = await newOrg();
  await createDataset(org.admin, { name, owner: "Support" });
  const save = (input, ctx = org.admin) => saveCases(ctx, { name, ...input });
  if (cases) await save({ cases });
  const send = (file_name, text, input = {}) =>
    importCases(org.admin, {
      name,
      file_name,
      ...input,
      upload: { bytes: Readable.from([Buffer.from(text)]), signal: new AbortController().signal },
    });
  const read = async (input = {}, ctx = org.admin) => (await listCases(ctx, { name, ...input })).data;
  const exported = async (format, ctx = org.admin) =>
    new Response((await exportList(ctx, listCases, { name, format })).body).text();
  return { ...org, save, send, read, exported };
}

test("an edit stores one case, leaves the old version as it was, and shows in the diff", async () => {
  const org = await withCases([of("a"), of("b"), of("c")]);
  const saved = await org.save({ cases: [of("b", { expected_outcome: "No" }), of("d")], remove: ["c"], note: "Why" });
  expect(saved).toMatchObject({ version: 2, added: 1, updated: 1, removed: 1, counts: { cases: 3, dev: 3 } });
  expect(await services.db.datasetCase.count({ where: { dataset: { org_id: org.orgId } } })).toBe(5);
  expect(await org.read({ version: 1 })).toEqual(["a", "b", "c"].map((id) => of(id, { split: "dev" })));
  expect((await diffVersions(org.admin, { name })).data).toMatchObject([
    { id: "b", change: "changed", fields: [{ field: "expected_outcome", before: null, after: "No" }] },
    { id: "c", change: "removed" },
    { id: "d", change: "added" },
  ]);

  expect(await org.save({ cases: [{ user_goal: "Goal of a", id: "a", severity: null }] })).toMatchObject({
    version: 2,
    changed: false,
  });
  expect(await org.save({ cases: [of("e")], dry_run: true })).toMatchObject({ version: 3, added: 1 });
  await org.save({ cases: [of("c"), of("b"), of("a")], mode: "replace" });
  const [third, second, first] = (await listDatasetVersions(org.admin, { name })).data;
  expect(second).toMatchObject({ number: 2, note: "Why", created_by: { name: "Test admin" } });
  expect([third.digest === first.digest, second.digest === first.digest]).toEqual([true, false]);
});

test("people who edit at once lose nothing", async () => {
  const org = await withCases([of("a"), of("b")]);
  const edit = (id, user_goal) => org.save({ cases: [{ id, user_goal }], base_version: 1 });
  await Promise.all([edit("a", "First"), edit("new", "Second")]);
  expect(await refusal(edit("a", "Third"))).toMatchObject({
    code: "case_conflict",
    details: [{ message: expect.stringContaining('changed "a"') }],
  });
  expect((await refusal(org.save({ remove: ["a"], base_version: 1 }))).code).toBe("case_conflict");
  expect((await refusal(org.save({ cases: [of("b")], mode: "add" }))).code).toBe("case_conflict");

  await org.save({ cases: [of("a"), { id: "b", user_goal: "Fourth" }], mode: "replace", base_version: 1 });
  expect((await org.read()).map(({ user_goal }) => user_goal)).toEqual(["First", "Fourth", "Second"]);
});

test("without the permission, the holdout is a count that can't be read, changed or lost", async () => {
  const secret = { id: "h", user_goal: "SECRET", slices: ["SECRET"], split: "holdout", generated_by: "model" };
  const org = await withCases([of("a"), secret, { id: "moved", user_goal: "SECRET" }]);
  await org.save({ cases: [{ id: "moved", user_goal: "SECRET", split: "holdout" }] });
  const editor = await org.member("editor");

  const refusals = [
    await refusal(org.save({ cases: [secret] }, editor)),
    await refusal(org.save({ cases: [of("h")] }, editor)),
    await refusal(org.save({ cases: [of("a")], split: "holdout" }, editor)),
    await refusal(listCases(editor, { name, split: "holdout" })),
    await refusal(org.save({ remove: ["h"] }, editor)),
    await refusal(getCase(editor, { name, case_id: "h" })),
    await refusal(getCase(editor, { name, case_id: "moved", version: 1 })),
    await refusal(verifyCases(editor, { name, case_ids: ["h"], version: 2 })),
  ];
  expect(refusals.map(({ code }) => code)).toEqual([
    ...Array(4).fill("forbidden"),
    "invalid_cases",
    ...Array(3).fill("not_found"),
  ]);
  const plan = {
    agent: "support",
    baseline: "v1",
    candidate: "v2",
    dataset: name,
    splits: ["holdout"],
    evaluators: ["exact"],
  };
  await org.apply({
    evaluators: [
      { name: "exact", kind: "rule", task: "Is it right?", rules: [{ name: "right", type: "equals", value: "right" }] },
    ],
  });
  const { id } = await registerExperiment(editor, plan);
  expect((await refusal(listPendingRuns(editor, { id }))).code).toBe("forbidden");
  const pushed = await org.save({ cases: [of("b")], mode: "replace", base_version: 1 }, editor);
  expect(pushed).toMatchObject({ removed: 1, counts: { holdout: 2, dev: 1 } });

  const seen = [
    refusals,
    await org.exported("csv", editor),
    await getDataset(editor, { name }),
    await listAuditEntries(editor, {}),
  ];
  for (const version of [1, 2, 3]) {
    seen.push(await org.read({ version }, editor), await diffVersions(editor, { name, to_version: version }));
  }
  expect(JSON.stringify(seen)).not.toContain("SECRET");
  expect((await listCases(editor, { name, q: "secret" })).total).toBe(0);
  expect(await org.read({ q: "secret" }, await org.key(["read", "holdout"]))).toHaveLength(2);
  expect(await org.read({ q: "secret" }, await org.key(["read", "configure"]))).toEqual([]);
});

test("an admin grants holdout access to any role, and taking it away revokes the keys that have it", async () => {
  const org = await withCases([of("h", { split: "holdout" })]);
  const member = await org.member("admin");
  const { id } = member.actor;
  await createApiKey(member, { name: "ci", scopes: ["holdout"] });
  const user = await services.db.user.findUnique({ where: { id } });
  const { session_token } = await startSession(services.db, services, user, org.orgId);
  const visible = async () => (await org.read({}, await authenticateSession(services, session_token))).length;

  await changeHoldoutAccess(org.admin, { id, holdout: true });
  expect((await changeMemberRole(org.admin, { id, role: "viewer" })).revoked_keys).toEqual([]);
  expect(await visible()).toBe(1);
  expect((await changeHoldoutAccess(org.admin, { id, holdout: false })).revoked_keys).toEqual(["ci"]);
  expect(await visible()).toBe(0);
});

test("only a person verifies a generated case, and only as they read it", async () => {
  const org = await withCases();
  const [key, reviewer] = [await org.key(["admin"]), await org.member("reviewer")];
  const generated = of("g", { generated_by: "model", verified: true });
  const isVerified = async () => {
    const { version } = await findDatasetVersion(services.db, org.orgId, name);
    return (await loadCases(services.db, version))[0].verified === true;
  };
  expect((await org.save({ cases: [generated] }, key)).counts.unverified).toBe(1);
  expect((await org.save({ cases: [of("g")] }, key)).changed).toBe(false);
  expect((await refusal(verifyCases(key, { name, case_ids: ["g"], version: 1 }))).code).toBe("session_required");
  expect(await isVerified()).toBe(false);

  await verifyCases(reviewer, { name, case_ids: ["g"], version: 1 });
  await org.save({ cases: [{ ...generated, severity: "high" }], base_version: 1 }, key);
  expect(await isVerified()).toBe(true);
  expect((await getCase(reviewer, { name, case_id: "g" })).verification.by.name).toBe("Test reviewer");

  await org.save({ cases: [{ ...generated, expected_outcome: "Other" }] });
  expect(await isVerified()).toBe(false);
  expect(await org.read({ unverified: true, brief: true })).toMatchObject([{ id: "g", verified: false }]);
  expect((await refusal(verifyCases(reviewer, { name, case_ids: ["g"], version: 3 }))).code).toBe("case_conflict");
});

test("a spreadsheet gives the same case as JSON, and an export can be sent back", async () => {
  const given = { id: "007", user_goal: "Ação; já", split: "regression", required_tools: ["a", "b"], region: "Sul" };
  const org = await withCases([given]);
  const csv = '\uFEFFID;User Goal;Split;Required tools;region\r\n007;"Ação; já";Regression;a, b;Sul\r\n;;;;\r\n';
  expect((await org.send("cases.csv", csv)).changed).toBe(false);
  expect(await org.read({ q: "ACAO" })).toEqual([given]);

  await org.save({
    cases: [
      of("x", {
        initial_state: parseJson('{"n":12345678901234567890,"nul":"\\u0000"}'),
        variants: [{ kind: "reworded" }],
      }),
    ],
  });
  for (const format of ["csv", "jsonl"]) {
    const text = await org.exported(format);
    expect(text).toContain("12345678901234567890");
    expect(await org.send(`cases.${format}`, text, { mode: "replace" }), format).toMatchObject({ changed: false });
  }
});

test("a file's issues are named by line, and nothing of it is saved", async () => {
  const org = await withCases();
  const { details } = await refusal(
    org.send("cases.csv", "id,user_goal,split\na,Fine,dev\nb,Short\nc,Odd,test\nd,Long,dev,x\na,Other,dev\n"),
  );
  expect(details.map(({ line, field }) => [line, field])).toEqual([
    [3, ""],
    [4, "split"],
    [5, ""],
    [6, "id"],
  ]);
  expect((await refusal(org.send("cases.csv", "id,user_goal\n", { mode: "replace" }))).message).toMatch(/no cases/);
  expect((await getDataset(org.admin, { name })).version).toBe(0);
});

test("a file that is named after a split fills it, as it does on the command line", async () => {
  const org = await withCases();
  expect((await org.send("Holdout.csv", "id,user_goal\na,Goal\n")).counts).toMatchObject({ holdout: 1, dev: 0 });
  expect((await refusal(org.send("holdout.csv", "id,user_goal,split\nb,Goal,dev\n"))).details).toMatchObject([
    { line: 2, field: "split" },
  ]);
  expect((await refusal(org.send("holdout.csv", "id,user_goal\nb,Goal\n", { split: "dev" }))).code).toBe(
    "invalid_input",
  );
});

test("a copy of a split's file is named after it too, and a name that only mentions the holdout needs a split", async () => {
  const org = await withCases([of("known")]);
  const file = "id,user_goal\nknown,Goal\nnew,Goal\n";
  for (const file_name of [
    ...["holdout (1).csv", "holdout(2).csv", "holdout-1.csv", "holdout.csv.1", "holdout.csv.csv", "Hold-out_v2.CSV"],
    ...[
      "holdout copy 2.csv",
      "Copy of holdout.csv",
      "holdout - Cópia (3).csv",
      "holdout - Sheet1.csv",
      "C:\\dev\\holdout.csv",
    ],
  ]) {
    expect((await org.send(file_name, file, { dry_run: true })).placements, file_name).toEqual([
      { from: null, to: "holdout", cases: 1 },
      { from: "dev", to: "holdout", cases: 1 },
    ]);
  }
  expect((await org.send("regression (1).csv", file, { dry_run: true })).counts.regression).toBe(2);
  expect((await org.send("regression-to-the-mean.csv", file, { dry_run: true })).counts.dev).toBe(2);
  for (const file_name of ["refunds_holdout.csv", "RefundsHoldout.csv", "not-holdout.csv", "dev and holdout.csv"]) {
    expect((await refusal(org.send(file_name, file))).details, file_name).toMatchObject([{ field: "split" }]);
  }
  expect((await org.send("not-holdout.csv", file, { split: "dev" })).counts).toMatchObject({ dev: 2 });
  expect((await org.send("dev and holdout.csv", "id,user_goal,split\nh,Goal,holdout\n")).counts.holdout).toBe(1);
});

test("a CSV export gives the same cases in any dataset, and holds no formula", async () => {
  const values = [
    ...["-5 euros", "=1+1", "'=1+1", "''-5", "'quoted'", "+55 11", "@ana", " =1", "\t1", "\n1", "-5", "＝1", "a\r\nb"],
    ...["[1]", '{"a": 1}', "12", "true", "null", " ", "json:1", "json:", "\ud800", '"a"\nb', "a\0b", " a "],
    ...[12, -5, false, [], {}, { a: "=1" }, parseJson("12345678901234567890")],
  ];
  const org = await withCases([
    ...values.map((value, index) => ({
      id: `v${index}`,
      user_goal: value,
      expected_outcome: value,
      metadata: value,
      own: value,
    })),
    ...["-1a", "=a", '="007"', "1.23E+15", "'=a"].map((id) => of(id, { slices: ["-", "a, b"], initial_state: "" })),
    of("talk", { turns: ["=1", 'a, "b"\r\nc'], simulated_user: { facts: { order: "007" }, max_turns: 4 } }),
    of("bare", { simulated_user: {} }),
    of("names", {
      orderId: 1,
      "a, b": "x",
      Severity: "x",
      "user_goal.x": "x",
      "=sum": "x",
      "expected_outcome.output": "[1]",
    }),
  ]);
  const csv = await org.exported("csv");
  expect(csv).toContain("'-5 euros");
  expect(
    parse(csv)
      .flat()
      .filter((cell) => /^\s*[=+@＝-]/.test(cell) && cell !== "-5"),
  ).toEqual([]);
  const other = await withCases();
  await other.send("cases.csv", csv);
  expect(await other.read()).toEqual(await org.read());
  expect(await org.send("cases.csv", csv, { mode: "replace" })).toMatchObject({ changed: false });
});

test("a spreadsheet's turns and simulated user are read, and are refused where they would be lost", async () => {
  const org = await withCases();
  await org.send("cases.csv", 'id;user_goal;Turns;Simulated User.Max Turns\na;Go;"[""Hi""]";4');
  expect(await org.read()).toMatchObject([{ turns: ["Hi"], simulated_user: { max_turns: 4 } }]);
  for (const heading of ["turns", "Turn 1", "turns[0].content", "Simulated User Persona"]) {
    await expect(org.send("cases.csv", `id,user_goal,${heading}\nb,Go,Hi`), heading).rejects.toMatchObject({
      details: [{ line: 2 }],
    });
  }
});

test("the largest execution can be made into a case", async () => {
  const org = await withCases();
  const user_goal = "x".repeat(MAX_EXECUTION_BYTES - '{"id":"a","agent":"b","input":""}'.length);
  await org.send("cases.jsonl", JSON.stringify({ id: "a", user_goal, split: "regression" }));
  expect((await getCase(org.admin, { name, case_id: "a" })).case.user_goal.length).toBe(user_goal.length);
  expect((await org.read({ brief: true }))[0].user_goal).toHaveLength(300);
});

test("a dataset is overdue the day after its refresh date, and counts each experiment on its holdout once", async () => {
  const org = await withCases([of("h", { split: "holdout" })]);
  const refresh_by = new Date().toISOString().slice(0, 10);
  expect(await updateDataset(org.admin, { name, refresh_by })).toMatchObject({
    owner: "Support",
    refresh_by,
    overdue: false,
  });
  org.advanceClock(86_400_000);
  const { version } = await findDatasetVersion(services.db, org.orgId, name);
  const experiment = randomUUID();
  for (const id of [experiment, experiment, randomUUID()]) await recordHoldoutUse(services.db, org.admin, version, id);
  expect((await listDatasets(org.admin, { overdue: true })).data).toMatchObject([{ overdue: true, holdout_uses: 2 }]);
  expect((await listDatasets(org.admin, { overdue: false })).total).toBe(0);
});

test("the taxonomy of failures starts with six modes, and is part of the governance file", async () => {
  const org = await newOrg();
  expect((await getFailureModes(org.admin, {})).failure_modes).toHaveLength(6);
  const organization = { failure_modes: ["tone", "retrieval"] };
  expect((await org.apply({ organization })).changes).toHaveLength(1);
  expect((await org.apply({ organization })).changes).toEqual([]);
  expect((await exportGovernance(org.admin, {})).organization).toMatchObject(organization);
  expect((await refusal(org.apply({ organization: { failure_modes: ["a", "a"] } }))).message).toMatch(/twice/);
});
