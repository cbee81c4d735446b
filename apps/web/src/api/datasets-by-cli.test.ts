import { mkdirSync, writeFileSync } from "node:fs";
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
