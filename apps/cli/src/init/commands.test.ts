import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readGraders } from "../project/read-graders.ts";
import { compareFromFiles } from "../report/answer-from-files.ts";
import { makeFolder, runCli } from "../testing/run-cli.ts";

test("the sample runs with no key and gives a real answer, and its judge is ready", async () => {
  const dir = makeFolder();
  const at = (name) => join(dir, name);
  expect((await runCli(["init", dir])).code).toBe(0);
  const { code, stderr } = await runCli(["run", "--dir", dir, "--split", "regression", "--trials", "1"]);
  expect([code, stderr]).toEqual([0, expect.stringContaining("What regression can detect: With 4 cases")]);

  const compare = async (options) => (await compareFromFiles([at("runs/v1"), at("runs/v2")], options)).analysis;
  expect(await compare({})).toMatchObject({
    improved: 4,
    component_gain: { components: ["workflow"] },
    baseline: { hard_failures: { fabricated_source: { count: 2 }, false_success: { count: 2 } } },
  });
  expect(await compare({ gate: at("release-gate.yaml") })).toMatchObject({ split: "holdout", verdict: "inconclusive" });

  vi.stubEnv("OPENAI_API_KEY", "not-a-key");
  renameSync(at("graders/judge.yaml.off"), at("graders/judge.yaml"));
  expect((await readGraders(at("graders"))).map(({ name }) => name)).toEqual(["goal_met", "outcome", "trajectory"]);
});

test("never overwrites", async () => {
  const dir = makeFolder({ "agent.yaml": "mine" });
  expect((await runCli(["init", dir])).code).toBe(3);
  expect([readFileSync(join(dir, "agent.yaml"), "utf8"), existsSync(join(dir, "datasets"))]).toEqual(["mine", false]);
});
