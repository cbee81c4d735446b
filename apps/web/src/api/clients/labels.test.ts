import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { listLabels } from "@crivo/services/quality/labels/list-labels";
import { GOVERNED } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { makeFolder, runCli } from "../../../../cli/src/testing/run-cli.ts";
import { runWithClient } from "./testing/run-program.ts";
import { findDrift, serveApi } from "./testing/serve-api.ts";

const { newOrg } = await useTestInstall();

async function start() {
  const org = await newOrg();
  await org.apply(GOVERNED);
  const { url, requests } = await serveApi(org);
  const { key } = await createApiKey(org.admin, { name: "labels", scopes: ["ingest", "configure"] });
  const gold = async () => (await listLabels(org.admin, { gold: true })).data;
  return { org, requests, gold, env: { CRIVO_URL: url, CRIVO_API_KEY: key } };
}

test.each(["typescript", "python"])(
  "%s labels a run that is still buffered, and raises on a refusal",
  async (language) => {
    const { requests, gold, env } = await start();
    const source = {
      typescript: `
const crivo = new Crivo({ agent: "support" });
const label = { execution_id: crivo.record({ output: "Hi" }), evaluator: "quality" };
const counts = await crivo.addLabels([{ ...label, value: 4 }]);
show([counts, await crivo.addLabels([{ ...label, value: 9 }]).catch((error) => error.code)]);`,
      python: `
crivo = Crivo(agent="support")
label = {"execution_id": crivo.record(output="Hi"), "evaluator": "quality"}
counts = crivo.add_labels([{**label, "value": 4}])
try: crivo.add_labels([{**label, "value": 9}])
except CrivoError as error: show([counts, error.code])`,
    };
    const { stdout, stderr } = await runWithClient(language, source, env);
    expect([stderr, JSON.parse(stdout)]).toEqual(["", [{ accepted: 1, duplicates: 0 }, "invalid_input"]]);
    expect(await gold()).toMatchObject([{ value: 4, selection: "targeted" }]);
    expect(requests.flatMap(findDrift)).toEqual([]);
  },
);

test("the command imports a file, and names the line of an issue", async () => {
  const { org, gold, env } = await start();
  await org.send([{ id: "a", agent: "support" }]);
  const folder = makeFolder({ "good.csv": "execution_id,value\na,4\n", "bad.csv": "execution_id,value\na,3\nb,3\n" });
  const run = (file) =>
    runCli(["labels", "import", `${folder}/${file}`, "--evaluator", "quality", "--selection", "random"], env);
  const [good, bad] = await Promise.all([run("good.csv"), run("bad.csv")]);
  expect(good).toMatchObject({ code: 0, stdout: "Imported 1 label.\n" });
  expect(bad).toMatchObject({ code: 3, stderr: expect.stringMatching(/bad\.csv:3.*no execution "b"/) });
  expect(await gold()).toMatchObject([{ value: 4, selection: "random" }]);
});

test("with four eyes, the commands say that an import waits, show its labels and approve them", async () => {
  const { org, gold, env } = await start();
  const second = await org.member("admin");
  await org.apply({ organization: { four_eyes: true } });
  await org.send([{ id: "a", agent: "support" }]);
  const file = `${makeFolder({ "good.csv": "execution_id,evaluator,value,selection\na,quality,4,random\n" })}/good.csv`;
  expect((await runCli(["labels", "import", file], env)).stdout).toContain("Waiting for a second person: 1");

  const [{ request_id }] = (await listLabels(org.admin, {})).data;
  const { key } = await createApiKey(second, { name: "second", scopes: ["read", "configure"] });
  const run = (args) => runCli(args, { ...env, CRIVO_API_KEY: key });
  const { stdout } = await run(["approvals", "show", request_id]);
  expect(stdout).toMatch(/a +solved +4 +- +random/);
  expect(await run(/To approve them: crivo (.*)/.exec(stdout)[1].split(" "))).toMatchObject({ code: 0 });
  expect(await gold()).toMatchObject([{ value: 4 }]);
});
