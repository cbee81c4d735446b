import { CHAIN_START, digestOfSeal, hashLink } from "@crivo/core/evidence/chain";
import { verifyAuditExport } from "@crivo/core/evidence/verify-audit-export";
import { digestOf } from "@crivo/core/values/digest";
import { canonicalJson } from "@crivo/core/values/json";
import { expect, test } from "vitest";
import { execute } from "#platform/database/sql";
import { readAuditExport, verifyAgainst } from "#testing/audit-log";
import { GOVERNED, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { chainOf, readChainedEntries } from "./chained-entries.ts";
import { createCheckpoint } from "./checkpoints.ts";
import { readExportHead, scanAuditLog } from "./scan-audit-log.ts";

const { services, newOrg } = await useTestInstall();

/** Some changes, then a seal of two judgments and a decision as the last entry, and a checkpoint of it. */
async function withHistory() {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.judged([...runs(1, "v1", "score:1"), ...runs(1, "v1", "score:5"), ...runs(1, "v1", "status:400")]);
  const { decision_id } = await org.gate("v1");
  const { file, sequence } = await createCheckpoint(org.admin, {});
  const evaluations = await org.evaluations();
  const low = evaluations.find(({ scores }) => scores?.solved === 1).id;
  const failed = evaluations.find(({ status }) => status === "error").id;
  return { org, kept: file, last: sequence, low, failed, decision: decision_id };
}

function withNewHashes(entries) {
  let hash = CHAIN_START;
  return entries.map((line, index) => {
    hash = hashLink(index + 1, hash, digestOf(line.entry));
    return { ...line, sequence: index + 1, hash };
  });
}

const issueOf = ({ verdict, fault }) => (fault ? [verdict, fault.code, fault.sequence] : [verdict]);

test("any change to an export fails, and names the first entry at fault", async () => {
  const { org, kept, last } = await withHistory();
  const [head, ...lines] = await readAuditExport(org.admin);
  const verify = async (changed, checkpoints = [kept]) =>
    issueOf(await verifyAuditExport(head, changed, { checkpoints, keyIds: [] }));
  const [entries, records] = ["entry", "record"].map((type) => lines.filter((line) => line.type === type));
  const end = lines.at(-1);
  expect([entries.length, records.length, await verify(lines)]).toEqual([last, 3, ["pass"]]);

  for (const [index, line] of entries.entries()) {
    const at = index + 1;
    for (const field of [...Object.keys(line.entry), "added"]) {
      const edited = { ...line, entry: { ...line.entry, [field]: "changed" } };
      expect(await verify(lines.with(index, edited)), field).toEqual(["fail", "entry_changed", at]);
    }
    expect(await verify(lines.slice(0, index))).toEqual(["fail", "log_truncated", at]);
    expect(await verify([...lines.slice(0, index), { ...end, entries: index }])).toEqual(["fail", "log_truncated", at]);
    if (at === last) continue;
    expect(await verify(lines.toSpliced(index, 1))).toEqual(["fail", "entry_missing", at]);
    expect(await verify(lines.toSpliced(index, 2, lines[at], line))).toEqual(["fail", "entry_missing", at]);
  }

  const place = lines.findIndex(({ record }) => record?.scores?.solved === 1);
  const record = { ...lines[place].record, scores: { solved: 5 } };
  const changes = {
    record_changed: [lines.with(place, { ...lines[place], record })],
    seal_changed: [
      lines.with(place, { ...lines[place], record, digest: digestOf(record) }),
      lines.toSpliced(place, 1),
      lines.toSpliced(place, 0, lines[place]),
      [...entries, ...records.toReversed(), end],
    ],
  };
  for (const [code, exports] of Object.entries(changes))
    for (const changed of exports) expect(await verify(changed)).toEqual(["fail", code, last]);
  expect(await verify([...lines, end])).toEqual(["fail", "malformed", null]);
  expect(await verify(lines.with(1, undefined))).toEqual(["fail", "malformed", 2]);

  const edited = entries.with(1, { ...entries[1], entry: { ...entries[1].entry, subject: "changed" } });
  const rewritten = [...withNewHashes(edited), ...records, end];
  expect(await verify(rewritten, [])).toEqual(["inconclusive"]);
  expect(await verify(rewritten)).toEqual(["fail", "log_rewritten", 1]);
});

test("a superuser who edits the database, with triggers off, fails against a kept checkpoint", async () => {
  const { org, kept, last, low, failed, decision } = await withHistory();
  const ours = `org_id = '${org.orgId}'`;
  const entry = (sequence) => `(SELECT entry_id FROM audit_links WHERE ${ours} AND sequence = ${sequence})`;
  const run = (statement) => (tx) => tx.$executeRawUnsafe(statement);

  /** Each set of steps is rolled back, so that all meet the same history. */
  async function verifyAfter(steps, checkpoints = [kept]) {
    const undo = new Error("undo");
    let result: unknown;
    await services.db
      .$transaction(async (tx) => {
        await execute(tx)`SET LOCAL session_replication_role = replica`;
        for (const step of steps) await (typeof step === "string" ? run(step) : step)(tx);
        const ctx = { ...org.admin, db: tx };
        const lines = (await Array.fromAsync(scanAuditLog(ctx))).flat();
        result = await verifyAuditExport(await readExportHead(ctx), lines, { checkpoints, keyIds: [] });
        throw undo;
      })
      .catch((error) => expect(error).toBe(undo));
    return result;
  }

  /** What a careful forger does last: number and hash the chain afresh, and drop the checkpoints that would tell. */
  async function coverTracks(tx) {
    const entries = await readChainedEntries(tx, chainOf(tx, org.orgId).orderBy("l.sequence"));
    const where = { org_id: org.orgId };
    await tx.auditLink.deleteMany({ where });
    await tx.auditCheckpoint.deleteMany({ where });
    await tx.auditLink.createMany({
      data: withNewHashes(entries).map(({ id, sequence, hash }) => ({ ...where, entry_id: id, sequence, hash })),
    });
  }

  const raiseScore = `UPDATE evaluations SET scores = '{"solved": 5}' WHERE id = '${low}'`;
  async function resealScore(tx) {
    const sealed = await tx.sealedRecord.findFirstOrThrow({ where: { subject_id: low } });
    const record = canonicalJson({ ...JSON.parse(sealed.record), scores: { solved: 5 } });
    await tx.sealedRecord.updateMany({ where: { subject_id: low }, data: { record } });
  }
  async function restateSeal(tx) {
    const { entry_id: id } = await tx.sealedRecord.findFirstOrThrow({ where: { subject_id: low } });
    const rows = await tx.sealedRecord.findMany({ where: { entry_id: id }, orderBy: { position: "asc" } });
    const digest = digestOfSeal(rows.map(({ record }) => digestOf(JSON.parse(record))));
    await execute(tx)`
      UPDATE audit_entries SET after = after || jsonb_build_object('digest', ${digest}::text) WHERE id = ${id}`;
  }
  const edit = `UPDATE audit_entries SET actor = actor || '{"name": "Someone else"}' WHERE id = ${entry(3)}`;
  const remove = `DELETE FROM audit_entries WHERE id = ${entry(3)}`;
  const move = (from, to) => `UPDATE audit_links SET sequence = ${to} WHERE ${ours} AND sequence = ${from}`;
  const swap = [move(2, -1), move(3, 2), move(-1, 3)];
  const truncate = [
    `DELETE FROM audit_entries WHERE id = ${entry(last)}`,
    `DELETE FROM gate_decisions WHERE ${ours}`,
    `DELETE FROM evaluations WHERE ${ours}`,
  ];

  expect(issueOf(await verifyAfter([coverTracks]))).toEqual(["pass"]);
  const careless = [
    [[edit], "entry_changed", 3],
    [[remove], "entry_missing", 3],
    [swap, "entry_changed", 2],
    [truncate, "log_truncated", last],
    [[raiseScore, resealScore], "seal_changed", last],
    [[`DELETE FROM sealed_records WHERE subject_id = '${low}'`], "seal_changed", last],
    [[`UPDATE sealed_records SET record = '{' WHERE subject_id = '${low}'`], "record_changed", last],
  ];
  for (const [steps, code, sequence] of careless)
    expect(issueOf(await verifyAfter(steps)), String(steps[0])).toEqual(["fail", code, sequence]);

  const careful = [
    [[edit], "log_rewritten", 1],
    [[remove], "log_truncated", last],
    [swap, "log_rewritten", 1],
    [truncate, "log_truncated", last],
    [[raiseScore, resealScore, restateSeal], "log_rewritten", 1],
  ];
  for (const [steps, code, sequence] of careful) {
    expect(issueOf(await verifyAfter([...steps, coverTracks], [])), steps[0]).toEqual(["inconclusive"]);
    expect(issueOf(await verifyAfter([...steps, coverTracks])), steps[0]).toEqual(["fail", code, sequence]);
  }

  const itsExecution = `(SELECT execution_id FROM evaluations WHERE id = '${low}')`;
  const ofRecords = [
    [raiseScore, "record_changed", low],
    [
      `UPDATE evaluations SET status = 'queued', scores = NULL, finished_at = NULL WHERE id = '${low}'`,
      "record_changed",
      low,
    ],
    [`UPDATE evaluations SET agent_version_id = NULL WHERE id = '${low}'`, "record_changed", low],
    [`UPDATE evaluation_texts SET rationale = '"Fine."' WHERE evaluation_id = '${low}'`, "record_changed", low],
    [
      `UPDATE evaluation_prompts SET content = replace(content, 'score:1', 'score:5') WHERE evaluation_id = '${low}'`,
      "record_changed",
      low,
    ],
    [
      `UPDATE execution_payloads SET content = replace(content, 'score:1', 'score:5') WHERE execution_id = ${itsExecution}`,
      "record_changed",
      low,
    ],
    [
      `UPDATE attempts SET record = replace(record, 'scripted', 'wished') WHERE evaluation_id = '${low}'`,
      "record_changed",
      low,
    ],
    [`UPDATE attempts SET cost_usd = 0 WHERE evaluation_id = '${low}'`, "record_changed", low],
    [`UPDATE evaluator_versions SET definition = definition || '{"prompt": "Be kind."}'`, "record_changed", "judgment"],
    [`DELETE FROM evaluations WHERE id = '${low}'`, "record_missing", low],
    [
      `UPDATE evaluations SET status = 'scored', scores = '{"solved": 5}' WHERE id = '${failed}'`,
      "record_unsealed",
      failed,
    ],
    [`UPDATE gate_decisions SET verdict = 'pass' WHERE id = '${decision}'`, "record_changed", decision],
    [`UPDATE gate_decisions SET facts = '{}' WHERE id = '${decision}'`, "record_changed", decision],
    [`DELETE FROM gate_decisions WHERE id = '${decision}'`, "record_missing", decision],
  ];
  for (const [statement, code, id] of ofRecords)
    expect((await verifyAfter([statement])).fault, statement).toMatchObject({
      code,
      message: expect.stringContaining(id),
    });
});

test("a checkpoint counts only if it is whole, of this organization, and by a pinned key where keys are pinned", async () => {
  const [org, other] = [await newOrg(), await newOrg()];
  const { file: early } = await createCheckpoint(org.admin, {});
  await org.apply(GOVERNED);
  const [{ file: kept }, { file: theirs }] = [
    await createCheckpoint(org.admin, {}),
    await createCheckpoint(other.admin, {}),
  ];
  const [head, ...lines] = await readAuditExport(org.admin);
  const verify = (checkpoints, keyIds) => verifyAuditExport(head, lines, { checkpoints, keyIds });

  const forged = { ...kept, envelope: { ...kept.envelope, payload: early.envelope.payload } };
  expect(issueOf(await verifyAgainst(org.admin, forged))).toEqual(["fail", "bad_signature", null]);
  expect(issueOf(await verifyAgainst(org.admin, theirs))).toEqual(["fail", "other_organization", null]);
  expect(issueOf(await verify([kept], [theirs.key.id]))).toEqual(["fail", "bad_signature", null]);
  expect(await verify([kept, early], [kept.key.id])).toMatchObject({ verdict: "pass", not_proven: [] });
  expect((await verify([early], [])).not_proven).toEqual([expect.stringContaining("newer than the kept checkpoint")]);

  const notRewritten = expect.stringContaining("That the log was not rewritten");
  expect(await verify([], [kept.key.id])).toMatchObject({ verdict: "inconclusive", not_proven: [notRewritten] });
  for (const keyIds of [[], [theirs.key.id]])
    expect(await verify([], keyIds)).toMatchObject({
      verdict: "inconclusive",
      not_proven: [notRewritten, expect.stringContaining("Where the log comes from")],
    });
});
