import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { evaluator, GOVERNED, policy, provider } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { listRoutes } from "./route.ts";
import { routes } from "./routes.ts";

const install = await useTestInstall();

/** What these replace is guarded otherwise: by the old password, by being set once, or by a version that is named. */
const GUARDED_OTHERWISE = [
  "PUT /account/password",
  "PUT /agents/{name}/versions/{version}/manifest",
  "POST /datasets/{name}/versions",
  "POST /evaluators/{name}/memory/edits",
];
/** The last words of the POST routes that add a record, act on one or only read. None sends back fields that it read. */
const NO_EDIT = `
  acknowledge advance alignments api-keys approve backfills cancel cases checkpoints checks claim clear datasets dismiss
  disputes erasures evaluations executions experiments fill finish import imports invitations join judge labels link
  masking-preview memory-studies organizations overrides pause preview promotions recover redeliver reject remove resolve
  claims discard feedback pin rereads resolve-withdrawn result tokens turns unpin variants
  resume retire retract retry review-queues reviews revoke rollbacks rollouts rotate rotate-secret runs selection sign-in sign-out
  skip sso start stop submit sweeps switch test test-pair verifications verify webhooks withdraw`.split(/\s+/);

const EDITS = listRoutes(routes)
  .filter(({ method, path }) => method === "PUT" || (method === "POST" && !NO_EDIT.includes(path.split("/").at(-1))))
  .map(({ method, path }) => `${method} ${path}`)
  .filter((key) => !GUARDED_OTHERWISE.includes(key));

const call = (org, key, input = {}) => routes[key].useCase(org.admin, input);
const rowOf = async (org, key, name) => (await call(org, key)).data.find((row) => row.name === name);
const inFile = (section, entry, read = (org) => rowOf(org, `GET /${section}`, entry({}).name)) => ({
  key: "POST /config",
  read: async (org) => ({ [section]: [await read(org)] }),
  input: (fields) => ({ [section]: [entry(fields)] }),
});
const byPut = (key, read, identify = ({ name }) => ({ name })) => ({
  key,
  read,
  input: (fields, base) => ({ ...identify(base), ...fields }),
});
const readEvaluator = async (org) => {
  const { draft_version, current_version, ...row } = await rowOf(org, "GET /evaluators", "quality");
  return { ...row, ...(draft_version ?? current_version).definition };
};
const readMember = async (org) => (await call(org, "GET /members")).data.find(({ role }) => role !== "admin");
const [byId, alone] = [({ id }) => ({ id }), () => ({})];

/** A way to edit, the field, another person's value for it, and ours. */
const CASES = [
  [inFile("policies", policy), "threshold", 3, 2],
  [inFile("evaluators", evaluator, readEvaluator), "prompt", "Be strict. {{ output }}", "Be kind. {{ output }}"],
  [inFile("evaluators", evaluator, readEvaluator), "sampling", { rate: 0.5 }, { rate: 1 }],
  [inFile("providers", (fields) => provider("http://127.0.0.1:9", fields)), "concurrency", 2, 3],
  [inFile("agents", (fields) => ({ name: "support", ...fields })), "owner", "Ana", undefined],
  [inFile("environments", (fields) => ({ name: "production", ...fields })), "min_evaluations", 50, 10],
  [
    {
      key: "POST /config",
      read: async (org) => ({ organization: await call(org, "GET /failure-modes") }),
      input: (organization) => ({ organization }),
    },
    "failure_modes",
    ["slow"],
    ["rude"],
  ],
  [byPut("PUT /privacy", (org) => call(org, "GET /privacy"), alone), "retention_days", 30, null],
  [byPut("PUT /privacy", (org) => call(org, "GET /privacy"), alone), "masking", { fields: ["a"] }, { fields: ["b"] }],
  [
    byPut("PUT /mappings", (org) => call(org, "GET /mappings"), alone),
    "mappings",
    [{ field: "input", attribute: "q" }],
    [],
  ],
  [byPut("PUT /datasets/{name}", (org) => rowOf(org, "GET /datasets", "d")), "refresh_by", "2030-01-01", null],
  [byPut("PUT /review-queues/{name}", (org) => rowOf(org, "GET /review-queues", "q")), "reviewers", 3, 2],
  [byPut("PUT /webhooks/{id}", (org) => rowOf(org, "GET /webhooks", "w"), byId), "enabled", false, true],
  [byPut("PUT /members/{id}/role", readMember, byId), "role", "viewer", "reviewer"],
  [byPut("PUT /members/{id}/holdout", readMember, byId), "holdout", true, false],
  [byPut("PUT /organization/name", async (org) => (await call(org, "GET /auth/me")).organization), "name", "A", "B"],
  [byPut("PUT /account/name", (org) => call(org, "GET /account")), "name", "Ana", "Bia"],
];

async function seed() {
  const org = await install.newOrg();
  await org.member("editor");
  const agents = [{ name: "support" }];
  await call(org, "POST /config", { ...GOVERNED, agents, approve: true });
  await call(org, "POST /datasets", { name: "d", owner: "Ana" });
  await call(org, "POST /review-queues", { name: "q", evaluator: "quality" });
  await call(org, "POST /webhooks", { name: "w", url: "http://127.0.0.1:9/hook", events: ["alert.opened"] });
  return org;
}

test("every route that edits has a case here; a new POST that edits nothing goes in NO_EDIT", () => {
  expect(new Set(CASES.map(([{ key }]) => key))).toEqual(new Set(EDITS));
});

test("screens call those routes only through saveEdit, dry runs aside", () => {
  const root = join(import.meta.dirname, "..");
  const bare = globSync("{screens,shell,client,ui}/**/*.{ts,tsx}", { cwd: root }).flatMap((file) =>
    [...readFileSync(join(root, file), "utf8").matchAll(/\b(?:api|useApiMutation)\(\s*"([^"]+)"/g)]
      .filter(([, key]) => EDITS.includes(key))
      .map(([, key]) => `${file}: ${key}`),
  );
  expect(bare).toEqual(["screens/governance/privacy/retention-card.tsx: PUT /privacy"]);
});

test("an edit that began before another's change is refused, and goes through once it has seen it", async () => {
  const org = await seed();
  for (const [{ key, read, input }, field, theirs, ours] of CASES) {
    const base = await read(org);
    const save = (value, from) => call(org, key, { ...input({ [field]: value }, base), base: from });
    await save(theirs, base);
    await save(theirs, base);
    const changed = await read(org);

    const refusal = await save(ours, base).catch((error) => error);
    expect(refusal.code, `${key} ${field}`).toBe("edit_conflict");
    expect(refusal.conflicts.map(({ path }) => path)).toEqual([expect.arrayContaining([field])]);
    expect(await read(org)).toEqual(changed);

    await save(ours, changed);
    expect(await read(org)).not.toEqual(changed);
    await save(theirs, undefined);
  }
});

test("of two edits at once from the same base, one is refused", async () => {
  const org = await seed();
  const base = { policies: [await rowOf(org, "GET /policies", "floor")] };
  const saves = [3, 4].map((threshold) => call(org, "POST /config", { policies: [policy({ threshold })], base }));
  expect((await Promise.allSettled(saves)).map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("a new entry does not replace its namesake, nor an edit revive a retired one, and no key is echoed", async () => {
  const org = await seed();
  const twin = await call(org, "POST /config", { providers: [provider("http://127.0.0.1:8")], base: {} }).catch(
    (e) => e,
  );
  expect(twin.conflicts).toMatchObject([{ path: ["providers", 0], base: null }]);
  expect(JSON.stringify(twin.conflicts)).not.toContain("key-for");

  const base = { policies: [await rowOf(org, "GET /policies", "floor")] };
  await call(org, "POST /policies/{name}/retire", { name: "floor" });
  await expect(call(org, "POST /config", { policies: [policy()], base })).rejects.toMatchObject({
    conflicts: [{ current: null }],
  });
});

test("a change that waits for a second person is no conflict until it is approved", async () => {
  const org = await seed();
  const second = { admin: await org.member("admin") };
  await call(org, "POST /config", { organization: { four_eyes: true } });
  const base = { policies: [await rowOf(org, "GET /policies", "floor")] };
  const save = (threshold) => call(org, "POST /config", { policies: [policy({ threshold })], base });
  await save(4);
  const [{ request_id }] = (await save(3)).pending;
  await call(second, "POST /change-requests/{id}/approve", { id: request_id });
  await expect(save(2)).rejects.toMatchObject({ conflicts: [{ base: 2, current: 3, sent: 2 }] });
});
