import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { makeFolder, runCli } from "../../../cli/src/testing/run-cli.ts";
import { serveApi } from "./clients/testing/serve-api.ts";
import { clientOf } from "./testing/client-of.ts";

const { newOrg } = await useTestInstall();

test("a spreadsheet gives the same case by the command line as by the upload that the page uses", async () => {
  const org = await newOrg();
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["admin"] });
  const call = clientOf(org.services, { authorization: `Bearer ${key}` });
  const csv = "\uFEFFid;user_goal\r\n007;Onde está a ação?\r\n";
  const folder = makeFolder();
  mkdirSync(join(folder, "datasets"));
  writeFileSync(join(folder, "datasets/dev.csv"), csv);

  const env = { CRIVO_URL: (await serveApi(org)).url, CRIVO_API_KEY: key };
  expect(await runCli(["datasets", "push", "pushed", "--dir", folder, "--owner", "Support"], env)).toMatchObject({
    code: 0,
  });
  await call("POST /datasets", { name: "uploaded", owner: "Support" });
  await call("POST /datasets/uploaded/imports?file_name=dev.csv", csv);
  for (const name of ["pushed", "uploaded"]) {
    const { body } = await call(`GET /datasets/${name}/cases/007`);
    expect(body.case, name).toEqual({ id: "007", user_goal: "Onde está a ação?", split: "dev" });
  }
});

test("a workbook is mapped alike in a folder and in an upload, and no file of the folder is passed over", async () => {
  const org = await newOrg();
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["admin"] });
  const env = { CRIVO_URL: (await serveApi(org)).url, CRIVO_API_KEY: key };
  const workbook = readFileSync(new URL("../../../../packages/core/src/testing/workbooks/cases.xlsx", import.meta.url));
  const folder = makeFolder();
  const write = (name, content) => writeFileSync(join(folder, "datasets", name), content);
  mkdirSync(join(folder, "datasets"));
  write("cases.xlsx", workbook);
  for (const name of ["~$cases.xlsx", ".~lock.cases.xlsx#", "README.md", "old.ods"]) write(name, "x");
  const push = () => runCli(["datasets", "push", "refunds", "--dir", folder, "--owner", "Support", "--json"], env);

  const refused = await push();
  expect(JSON.parse(refused.stdout).error.errors.map(({ file }) => file)).toEqual([join(folder, "datasets/old.ods")]);
  const map = JSON.stringify({ user_goal: "Question", "expected_outcome.output": "Answer" });
  write("mapping.yaml", `ignore: [old.ods]\nfiles:\n  cases.xlsx: [{sheet: Dev, map: ${map}}, {sheet: Holdout}]`);
  expect(JSON.parse((await push()).stdout)).toMatchObject({ added: 3 });

  const send = async (path) => {
    const url = `${env.CRIVO_URL}/api/v1/datasets/refunds/${path}?${new URLSearchParams({ map, sheet: "Dev" })}`;
    return (await fetch(url, { method: "POST", headers: { authorization: `Bearer ${key}` }, body: workbook })).json();
  };
  expect(await send("imports")).toMatchObject({ changed: false, placements: [{ from: "dev", to: "dev", cases: 2 }] });
  const { sheets, records } = await send("imports/preview");
  expect([sheets, records[0].value]).toMatchObject([
    ["Dev", "Holdout", "Formulas"],
    { user_goal: "Where is order 8?", expected_outcome: { output: "In Porto" } },
  ]);
});

test("crivo import previews a mapping with no server, and importing it twice stores it once", async () => {
  const org = await newOrg();
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["admin"] });
  const file = join(makeFolder(), "log.csv");
  writeFileSync(file, "User question,Reply\nHi,Ho\nHi,Ho\n");
  const args = ["import", file, "--agent", "support", "--map", "input=User question"];
  const { stdout } = await runCli([...args, "--preview"]);
  expect(stdout).toMatch(/Perhaps add: --map output=Reply\n.*input: "Hi"/s);

  const env = { CRIVO_URL: (await serveApi(org)).url, CRIVO_API_KEY: key };
  const send = async () => JSON.parse((await runCli([...args, "--map", "output=Reply", "--json"], env)).stdout);
  expect([await send(), await send()]).toEqual([
    { accepted: 2, duplicates: 0 },
    { accepted: 0, duplicates: 2 },
  ]);
  writeFileSync(file, "User question,Reply,Agent\nHi,Ho,support\nBye,Bye,Support\n");
  expect((await send()).error.errors).toMatchObject([{ line: 3, field: "agent" }]);
});
