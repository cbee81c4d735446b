import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { getExperimentResult } from "@crivo/services/release/experiments/read-experiments";
import { cases, EXACT, register, saveDataset } from "@crivo/services/testing/experiments";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { createClient } from "../../../cli/src/client/client.ts";
import { runExperiment } from "../../../cli/src/run/run-experiment.ts";
import { startAgent } from "../../../cli/src/testing/project.ts";
import { makeFolder, runCli } from "../../../cli/src/testing/run-cli.ts";
import { listenFor } from "./testing/listen-for.ts";

const { newOrg } = await useTestInstall();

test("the directory that init writes becomes a registered experiment, with its verdict as the exit code", async () => {
  const org = await newOrg();
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["admin"] });
  const env = { CRIVO_URL: await listenFor(org), CRIVO_API_KEY: key };
  const crivo = async (...args) => {
    const { code, stdout } = await runCli([...args, "--json"], env);
    return { code, ...JSON.parse(stdout) };
  };

  const [dir, copy] = [makeFolder(), makeFolder()];
  await crivo("init", dir);
  const exact = '{"id":"long","split":"dev","user_goal":{"order":12345678901234567890}}\n';
  appendFileSync(join(dir, "datasets/dev.jsonl"), exact);
  writeFileSync(join(dir, "release-gate.yaml"), "release_gate: { primary: {}, safety: { fabricated_source: 0 } }");
  expect(await crivo("datasets", "push", "places", "--dir", dir, "--owner", "QA")).toMatchObject({
    version: 1,
    added: 61,
  });
  expect(await crivo("datasets", "pull", "places", "--dir", copy)).toMatchObject({
    files: [{ cases: 13 }, { cases: 4 }, { cases: 4 }],
  });
  expect(readFileSync(join(copy, "datasets/dev.jsonl"), "utf8")).toContain(exact);

  await crivo("apply", join(dir, "graders/rules.yaml"), "--approve");
  const plan = ["--dir", dir, "--dataset", "places", "--split", "regression", "--trials", "1"];
  const registered = await crivo("experiments", "register", "v1", "v2", ...plan);
  expect(registered).toMatchObject({ code: 0, agent: "sample-agent", progress: { planned: 8 } });
  const { id } = registered;
  expect(await crivo("run", "v1", "--dir", dir, "--experiment", id)).toMatchObject({ made: 4, left: 4 });
  expect(await crivo("experiments", "show", id)).toMatchObject({ code: 2, verdict: "inconclusive" });
  expect(await crivo("run", "--dir", dir, "--experiment", id)).toMatchObject({ made: 4, left: 0 });
  await org.work();
  expect(await crivo("experiments", "show", id, "--wait")).toMatchObject({
    code: 0,
    verdict: "pass",
    preregistered: true,
    improved: 4,
  });
}, 240_000);

test("the command line plays turns on the server, and keeps no crash of an agent that never answered", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [EXACT] });
  await saveDataset(org, cases(2, "dev", { turns: ["One", "Two"] }));
  const { id } = await register(org);
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["admin"] });
  const client = createClient(await listenFor(org), key);
  const run = async (answer) => {
    const options = { dir: makeFolder(), url: (await startAgent(answer)).url, concurrency: 1 };
    return runExperiment(client, id, ["v2"], options, new AbortController().signal);
  };
  await expect(run(() => 500)).rejects.toThrow("answered none");
  expect(await run((task) => (task.id === "dev-0" ? 500 : "right"))).toMatchObject({ made: 2, left: 2 });
  const { conversations } = (await getExperimentResult(org.admin, { id })).analysis.candidate;
  expect(conversations).toMatchObject({ turns: 3, endings: { agent_crashed: 1, script_done: 1 } });
});
