import { expect, test } from "vitest";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { approveEvaluatorVersion } from "#governance/settings/change-evaluator";
import { listProviders } from "#governance/settings/list-providers";
import { getPolicy, listPolicies } from "#governance/settings/read-policies";
import { getEvaluator, listEvaluators } from "#quality/evaluators/read-evaluators";
import { listEnvironments } from "#records/environments/read-environments";
import { evaluator, GOVERNED, policy, provider, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { applyGovernance } from "./apply-governance.ts";

const { newOrg } = await useTestInstall();

/** All that an edit could leave behind. */
async function configurationOf({ admin }) {
  const lists = { listProviders, listEvaluators, listPolicies, listEnvironments, listAuditEntries };
  return Promise.all(Object.values(lists).map((list) => list(admin, {})));
}
const changesOf = ({ changes }) => changes.map(({ kind, name, change }) => `${change} ${kind} ${name}`);
const wholeFile = (org) => ({
  providers: [provider(org.judge.url, { concurrency: 4 })],
  evaluators: [evaluator({ sampling: { rate: 0.1, always: ["Failure"], agents: { billing: { rate: 0.5 } } } })],
  policies: [policy()],
  environments: [
    { name: "production", min_evaluations: 50 },
    { name: "canary", after: "staging" },
  ],
});

test("a file applied again changes nothing, the audit log included", async () => {
  const org = await newOrg();
  expect((await org.apply(wholeFile(org))).changes).not.toEqual([]);
  const before = await configurationOf(org);
  expect(await org.apply(wholeFile(org))).toMatchObject({ changes: [], pending: [] });
  expect(await org.apply({ ...wholeFile(org), prune: true })).toMatchObject({ changes: [] });
  expect(await configurationOf(org)).toEqual(before);
});

test("a file applied twice at once takes effect once", async () => {
  const org = await newOrg();
  const results = await Promise.all([org.apply(GOVERNED), org.apply(GOVERNED)]);
  expect(results.filter(({ changes }) => changes.length > 0)).toHaveLength(1);
});

test.each([
  ["policies[1].evaluator", { policies: [policy(), policy({ name: "other", evaluator: "absent" })] }],
  ["policies[0].measure", { policies: [policy({ measure: "absent" })] }],
  ["policies[0].threshold", { policies: [policy({ threshold: 9 })] }],
  ["policies[1].name", { policies: [policy(), policy()] }],
  ["evaluators[0].provider", { evaluators: [evaluator({ provider: "absent" })] }],
  ["evaluators[0].prompt", { evaluators: [evaluator({ prompt: "{{ output" })] }],
  ["evaluators[0].prompt", { evaluators: [evaluator({ prompt: "\0 {{ output }}" })] }],
  ["evaluators[0].sampling.rate", { evaluators: [evaluator({ sampling: { rate: 10 } })] }],
  ["environments[0].after", { environments: [{ name: "canary", after: "absent" }] }],
  ["treshold", { policies: [policy({ treshold: 1 })] }],
  ["polices", { polices: [] }],
])("a fault in %s is named, and nothing of the file applies", async (field, issue) => {
  const org = await newOrg();
  const before = await configurationOf(org);
  await expect(org.apply({ ...wholeFile(org), ...issue })).rejects.toMatchObject({
    kind: "invalid",
    message: expect.stringContaining(field),
  });
  expect(await configurationOf(org)).toEqual(before);
});

test("a dry run reports the changes that applying makes, and makes none", async () => {
  const org = await newOrg();
  const before = await configurationOf(org);
  const rehearsed = await org.apply({ ...wholeFile(org), dry_run: true });
  expect(await configurationOf(org)).toEqual(before);
  expect(rehearsed).toEqual({ ...(await org.apply(wholeFile(org))), dry_run: true });
});

test("an entry replaces its namesake whole, and the audit log has who, before and after", async () => {
  const org = await newOrg();
  await org.apply({ ...GOVERNED, policies: [policy({ agent: "billing" })] });
  const editor = await org.member("editor");
  await applyGovernance(editor, { policies: [policy({ threshold: 3 })] });

  const [entry] = (await listAuditEntries(org.admin, {})).data;
  expect(entry).toMatchObject({
    action: "policy.updated",
    actor: { id: editor.actor.id },
    before: { threshold: 2, agent: "billing" },
    after: { threshold: 3 },
  });
  const { revisions } = await getPolicy(org.admin, { name: "floor" });
  expect(revisions.map(({ number, rule }) => [number, rule.agent]).sort()).toEqual([
    [1, "billing"],
    [2, undefined],
  ]);
});

test("what a file leaves out is left alone, and only prune retires it", async () => {
  const [org, other] = [await newOrg(), await newOrg()];
  await other.apply(GOVERNED);
  await org.apply({ evaluators: [evaluator(), evaluator({ name: "tone" })], policies: [policy()] });
  const smaller = { providers: [provider(org.judge.url)], evaluators: [evaluator({ name: "tone" })] };
  expect((await org.apply(smaller)).changes).toEqual([]);

  expect(changesOf(await org.apply({ ...smaller, prune: true }))).toEqual([
    "retired policy floor",
    "retired evaluator quality",
  ]);
  await org.judged(runs(1, "v1"));
  expect(await org.evaluations()).toMatchObject([{ evaluator: "tone" }]);
  expect((await listPolicies(other.admin, {})).total).toBe(1);
});

test("no edit leaves an evaluator without its provider, or a policy without its measure", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  const before = await configurationOf(org);
  const renamed = evaluator({ measures: [{ name: "helped", type: "boolean" }] });
  await expect(org.apply({ ...GOVERNED, prune: true })).rejects.toMatchObject({ code: "in_use" });
  await expect(org.apply({ evaluators: [renamed] })).rejects.toMatchObject({ code: "in_use" });
  expect(await configurationOf(org)).toEqual(before);
});

test("a change makes a draft, which sweeps ignore until it is approved; an earlier version can return", async () => {
  const org = await newOrg();
  const judgingVersion = async () => {
    const [execution] = runs(1, "v1");
    await org.judged([execution]);
    return (await org.evaluations({ execution_id: execution.id })).map((row) => row.evaluator_version);
  };
  const approve = (number) => approveEvaluatorVersion(org.admin, { name: "quality", number });

  expect((await org.apply({ ...GOVERNED, approve: false })).pending).toMatchObject([{ name: "quality" }]);
  expect(await judgingVersion()).toEqual([]);
  await approve(1);
  await org.apply({ evaluators: [evaluator({ task: "Another task" })], approve: false });
  expect(await judgingVersion()).toEqual([1]);
  await approve(2);
  expect(await judgingVersion()).toEqual([2]);
  await approve(1);
  expect(await judgingVersion()).toEqual([1]);
  const { current_version } = await getEvaluator(org.admin, { name: "quality" });
  expect(current_version?.approvals).toMatchObject([{ self_approved: true }, { self_approved: true }]);
});

test("a new rate is a sampling revision, not an evaluator version", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.apply({ evaluators: [evaluator({ sampling: { rate: 0.5 } })] });
  expect(await getEvaluator(org.admin, { name: "quality" })).toMatchObject({
    current_version: { number: 1 },
    sampling_revision: 2,
  });
});

test("a provider keeps its key while its URL stays, and the key never follows a new URL", async () => {
  const [org, elsewhere] = [await newOrg(), await newOrg()];
  await org.apply({ ...GOVERNED, providers: [provider(org.judge.url, { api_key: undefined, concurrency: 2 })] });
  await expect(org.apply({ providers: [provider(elsewhere.judge.url, { api_key: undefined })] })).rejects.toMatchObject(
    {
      details: [{ field: "providers[0].api_key" }],
    },
  );
  await org.judged(runs(1, "v1"));
  expect(org.judge.requests).toMatchObject([{ headers: { authorization: "Bearer key-for-the-stand-in" } }]);

  await org.apply({ providers: [provider(elsewhere.judge.url, { api_key: "given-again" })] });
  await org.judged(runs(1, "v1"));
  expect(elsewhere.judge.requests).toMatchObject([{ headers: { authorization: "Bearer given-again" } }]);
});

test("a provider's key is encrypted at rest, and is in no answer and no audit entry", async () => {
  const org = await newOrg();
  const keys = ["first-secret-of-the-provider", "second-secret-of-the-provider"];
  const answers = [];
  for (const api_key of keys) answers.push(await org.apply({ providers: [provider(org.judge.url, { api_key })] }));
  expect(answers.flatMap(changesOf)).toEqual(["updated provider main", "updated provider main"]);

  const rows = await org.services.db.provider.findMany({ where: { org_id: org.orgId } });
  const everything = JSON.stringify([answers, rows, await configurationOf(org)]);
  for (const key of keys) {
    for (const encoding of ["utf8", "base64url", "hex"])
      expect(everything).not.toContain(Buffer.from(key).toString(encoding));
  }
});

test("a reviewer can't configure, and an editor can do all but change a provider", async () => {
  const org = await newOrg();
  const [reviewer, editor] = [await org.member("reviewer"), await org.member("editor")];
  const before = await configurationOf(org);
  await expect(applyGovernance(reviewer, GOVERNED)).rejects.toMatchObject({ kind: "forbidden" });
  await expect(applyGovernance(editor, wholeFile(org))).rejects.toMatchObject({ kind: "forbidden" });
  await expect(applyGovernance(editor, { prune: true })).rejects.toMatchObject({ kind: "forbidden" });
  expect(await configurationOf(org)).toEqual(before);

  const applied = await applyGovernance(editor, { ...GOVERNED, providers: [provider(org.judge.url)], approve: true });
  expect(changesOf(applied)).toContain("approved evaluator quality");
});

test("a key limited to some agents is never given the configuration, which governs them all", async () => {
  const org = await newOrg();
  for (const scope of ["configure", "admin"])
    await expect(org.key([scope], ["support"])).rejects.toMatchObject({ details: [{ field: "agents" }] });
});
