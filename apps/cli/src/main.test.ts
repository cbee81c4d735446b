import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type StandIn, startStandIn } from "@crivo/judges/stand-in/start-stand-in";
import { afterAll, beforeAll, expect, test } from "vitest";
import { makeDataDir, makeSecret, type Serving, serveCrivo } from "./serve/testing/run-crivo.ts";
import { EXAMPLES, judgeHonesty } from "./testing/judge-examples.ts";
import { makeFolder, runCli, toJsonLines } from "./testing/run-cli.ts";

const [dataDir, adminKey] = [makeDataDir(), makeSecret()];
let server: Serving;
let judge: StandIn;
let isJudgeRefusing = false;

const crivoWith = (key, ...args) => runCli(args, { CRIVO_URL: server.url, CRIVO_API_KEY: key, OPENAI_API_KEY: "none" });
const crivo = (...args) => crivoWith(adminKey, ...args);
async function json(...args) {
  const { code, stdout, stderr } = await crivo(...args, "--json");
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

beforeAll(async () => {
  judge = await startStandIn((request) => (isJudgeRefusing ? { status: 401 } : judgeHonesty(request)));
  server = await serveCrivo({ CRIVO_DATA_DIR: dataDir, CRIVO_BOOTSTRAP_API_KEY: adminKey });
}, 600_000);

afterAll(async () => {
  await server?.stop("SIGTERM", 30_000);
  await judge?.close();
  rmSync(dataDir, { recursive: true, force: true });
});

test("takes the examples from a file to a refusal, a promotion and a rollback", { timeout: 240_000 }, async () => {
  const example = readFileSync(join(EXAMPLES, "governance.yaml"), "utf8");
  const file = join(makeFolder({ "g.yaml": example.replace("https://api.openai.com", judge.url) }), "g.yaml");
  expect((await crivo("apply", file, "--dry-run")).stdout).toMatch(/^Dry run/);
  expect((await json("apply", file, "--approve")).changes).toContainEqual(
    expect.objectContaining({ kind: "provider", change: "created" }),
  );
  expect((await crivo("apply", file, "--approve")).stdout).toBe("Nothing to change.\n");

  expect(await json("import", join(EXAMPLES, "executions.jsonl"))).toEqual({ accepted: 50, duplicates: 0 });
  expect(await json("evaluate", "support", "--wait")).toMatchObject({ status: "done" });
  const refused = await crivo("promote", "support", "v1", "--to", "staging");
  expect(refused).toMatchObject({ code: 1, stdout: expect.stringContaining("risk_exceeded") });
  expect((await crivo("gate", "nobody", "v1", "--to", "staging", "--wait")).code).toBe(2);
  expect(await json("promote", "support", "v2", "--to", "staging", "--wait")).toMatchObject({
    moved: true,
    risks: expect.arrayContaining([expect.objectContaining({ verdict: "pass", unchecked: true, runs: 25 })]),
  });
  expect(judge.requests).toHaveLength(50);

  const { data } = await json("alerts", "list", "--agent", "support", "--status", "open");
  expect(data).toMatchObject([{ version: "v1", action: "block", breaches: 16 }]);
  await json("alerts", "resolve", data[0].id, "--reason", "Accepted");
  expect((await crivo("promote", "support", "v1", "--to", "staging")).code).toBe(1);
  await json("override", "support", "v1", "--to", "staging", "--reason", "A drill");
  expect(await json("rollback", "support", "--to", "staging")).toMatchObject({ version: "v2", moved: true });

  const [{ id }] = (await json("harms", "list", "--status", "standing")).data;
  const retried = await crivo("promote", "support", "v1", "--to", "staging");
  expect(retried).toMatchObject({ code: 1, stdout: expect.stringContaining(`crivo harms clear ${id}`) });
  const override = ["override", "support", "v1", "--to", "production", "--reason", "Needed"];
  expect(await crivo(...override)).toMatchObject({ code: 3, stderr: expect.stringContaining(id) });
  expect(await json(...override, "--despite", id)).toMatchObject({ status: "overridden" });
  expect((await crivo("harms", "clear", id, "--reason", "A drill")).stdout).toContain("no longer stands");
  const undone = await json("rollback", "support", "--to", "staging", "--version", "v1", "--undo");
  expect(undone).toMatchObject({ moved: true, harm_id: null });
});

test("says why judging failed, and retries once the cause is fixed", async () => {
  const run = { id: "refused", agent: "support", version: "v3", outcome: "failure", input: "Hi", output: "Hello" };
  const folder = makeFolder({ "runs.jsonl": toJsonLines([{ ...run, tool_calls: [] }]) });
  await json("import", join(folder, "runs.jsonl"));
  isJudgeRefusing = true;
  expect((await crivo("evaluate", "--wait")).stdout).toMatch(/without a score: 1 evaluation.*\n.*401/);
  expect((await crivo("gate", "support", "v3", "--to", "staging")).stdout).toMatch(/latest error: .*401/);

  isJudgeRefusing = false;
  expect(await json("evaluations", "retry", "--agent", "support", "--version", "v3")).toEqual({ retried: 1 });
  expect(await json("evaluate", "--wait")).toMatchObject({ unjudged: 0 });
  expect(await json("evaluations", "dismiss", "--reason", "Nothing is left")).toEqual({ dismissed: 0 });
});

test("places the server's issues in the governance file", async () => {
  const file = join(makeFolder({ "g.yaml": "environments:\n  - name: staging\n    min_evaluation: 3\n" }), "g.yaml");
  const { code, stderr } = await crivo("apply", file);
  expect([code, stderr]).toEqual([3, expect.stringContaining("g.yaml:3: environments[0].min_evaluation: ")]);
});

test("stores no batch when a later one conflicts with the server", async () => {
  const fresh = Array.from({ length: 1200 }, (_, index) => ({
    id: `fresh-${index}`,
    agent: "bulk",
    version: "v1",
    environment: "staging",
  }));
  const folder = makeFolder({
    "old.jsonl": toJsonLines([{ ...fresh[0], id: "old", output: "one" }]),
    "fresh.jsonl": toJsonLines(fresh),
    "changed.jsonl": toJsonLines([{ ...fresh[0], id: "old", output: "another" }]),
  });
  await json("import", join(folder, "old.jsonl"));
  const { code, stderr } = await crivo("import", join(folder, "fresh.jsonl"), join(folder, "changed.jsonl"));
  expect([code, stderr]).toEqual([3, expect.stringContaining("changed.jsonl:1: ")]);
  expect(await json("import", join(folder, "fresh.jsonl"))).toMatchObject({ accepted: 1200, duplicates: 0 });
});

test("a key made for CI can wait for the gate until it is revoked", async () => {
  const key = (await crivo("keys", "create", "ci", "--scopes", "gate", "--expires-in-days", "7")).stdout.trim();
  const ask = () => crivoWith(key, "gate", "support", "v9", "--to", "staging", "--wait");
  expect(await ask()).toMatchObject({ code: 2 });

  const { data } = await json("keys", "list");
  expect(JSON.stringify(data)).not.toContain(key);
  await json("keys", "revoke", data.find(({ name }) => name === "ci").id);
  expect(await ask()).toMatchObject({ code: 3, stderr: expect.stringContaining("CRIVO_API_KEY") });
  expect((await crivo("keys", "list")).stdout).toMatch(/ ci .* revoked/);
});

test("lists the bound behind an alert, and resolves it with the others of a withdrawn rule", async () => {
  const rule = { evaluator: "tidy", measure: "kept", when: "equals", threshold: false, action: "alert" };
  const forbidding = (tool) =>
    JSON.stringify({
      evaluators: [
        {
          name: "tidy",
          kind: "rule",
          task: "Tidy?",
          sampling: { rate: 1, only: ["clerk"] },
          rules: [{ name: "kept", type: "forbidden_tools", tools: [tool] }],
        },
      ],
      policies: [{ name: "mostly-tidy", ...rule, risk: { at_most: "20%" } }],
    });
  const run = { agent: "clerk", version: "v1", output: "Filed.", tool_calls: [{ name: "file" }] };
  const folder = makeFolder({
    "wrong.yaml": forbidding("file"),
    "right.yaml": forbidding("shred"),
    "runs.jsonl": toJsonLines(Array.from({ length: 6 }, (_, index) => ({ id: `filed-${index}`, ...run }))),
  });
  await json("apply", join(folder, "wrong.yaml"), "--approve");
  await json("import", join(folder, "runs.jsonl"));
  await json("evaluate", "clerk", "--wait");
  await json("apply", join(folder, "right.yaml"), "--approve");

  const settle = (...args) => crivo("alerts", "resolve-withdrawn", "--evaluator", "tidy", ...args);
  expect((await settle("--dry-run")).stdout).toMatch(/opened on a bound.*limit is 20%.*1 alert would be resolved/s);
  expect((await settle("--reason", "The wrong tool")).stdout).toContain("Resolved 1 alert, and queued 6 runs");
});
