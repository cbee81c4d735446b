import { once } from "node:events";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { createApiKey } from "@crivo/services/access/api-keys";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, onTestFinished, test } from "vitest";
import { makeFolder, runCli } from "../../../cli/src/testing/run-cli.ts";
import { createApi } from "./create-api.ts";

const { newOrg } = await useTestInstall();

test("the directory that init writes becomes a registered experiment, with its verdict as the exit code", async () => {
  const org = await newOrg();
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["admin"] });
  const api = createApi(() => org.services);
  const server = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const body = await buffer(incoming);
    const response = await api.request(url, { method, headers, body: body.length > 0 ? body : undefined });
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.bytes());
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const env = { CRIVO_URL: `http://127.0.0.1:${server.address().port}`, CRIVO_API_KEY: key };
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
