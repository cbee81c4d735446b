import { join } from "node:path";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { listExecutions } from "@crivo/services/pipeline/executions/read-executions";
import { importFile } from "@crivo/services/pipeline/imports/import-file";
import { runs } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { makeFolder, runCli, toJsonLines } from "../../../cli/src/testing/run-cli.ts";
import { serveApi } from "./clients/testing/serve-api.ts";
import { createApi } from "./create-api.ts";

const { newOrg } = await useTestInstall();
const PROGRESS = { accept: "application/x-ndjson" };

async function setUp(agents = []) {
  const org = await newOrg();
  const { key } = await createApiKey(org.admin, { name: "import", scopes: ["ingest"], agents });
  async function send(body, query = "", more = {}) {
    const headers = { authorization: `Bearer ${key}`, ...more };
    const init = { method: "POST", headers, body, duplex: "half" };
    const response = await createApi(() => org.services).request(`/api/v1/imports?${query}`, init);
    const lines = (await response.text()).trim().split("\n");
    return { status: response.status, body: JSON.parse(lines.at(-1)), lines };
  }
  return { org, send, count: async () => (await listExecutions(org.admin, {})).total };
}

test("a file gives the same executions by the API as by the command line", async () => {
  const { org, send } = await setUp();
  const files = {
    "saved.csv": "\uFEFFid;output;latency_ms\r\n007;café;1250,5\r\n",
    "exact.jsonl": '{"id":"n","input":9007199254740993}',
    "chat.json": '[{"role":"user","content":"Hi"},{"role":"assistant","content":"Olá"}]',
  };
  for (const [name, text] of Object.entries(files)) {
    expect((await send(text, `file_name=${name}&agent=a&version=1.10`)).body).toEqual({ accepted: 1, duplicates: 0 });
  }
  const folder = makeFolder(files);
  const paths = Object.keys(files).map((name) => join(folder, name));
  const cli = await runCli(["import", ...paths, "--agent", "a", "--version", "1.10"], (await serveApi(org)).env);
  expect(cli.stdout).toBe("Imported 0 executions; skipped 3 duplicates.\n");
  const stored = await org.send([{ id: "007", agent: "a", version: "1.10", output: "café", latency_ms: 1250.5 }]);
  expect(stored.duplicates).toBe(1);
});

test("names every faulty line, and stores nothing", async () => {
  const { send, count } = await setUp();
  const { status, body } = await send("id,agent,output\n1,a,x\n2,a\n3,a,x\n4,a,x,y\n");
  expect([status, body.code, body.errors.map(({ line }) => line)]).toEqual([422, "invalid_file", [3, 5]]);
  expect((await send("")).body.detail).toContain("no executions");
  expect((await send("x", "", { "content-type": "multipart/form-data" })).status).toBe(400);
  expect((await send("x", "", { "content-length": String(3 * 2 ** 30) })).status).toBe(413);
  expect(await count()).toBe(0);
});

test("an issue that only the database knows takes back the batches before it", async () => {
  const { org, send, count } = await setUp(["support"]);
  await org.send([{ id: "known", agent: "support" }]);
  const withLast = (last) => toJsonLines([...runs(1001, "v1"), last]);

  const conflict = await send(withLast({ id: "known", agent: "support", output: "other" }), "", PROGRESS);
  expect(conflict.body.problem).toMatchObject({ code: "execution_conflict", errors: [{ line: 1002, field: "id" }] });
  const forbidden = await send(withLast({ id: "x", agent: "billing" }));
  expect([forbidden.status, forbidden.body.errors[0].line]).toEqual([403, 1002]);
  expect((await send(toJsonLines(runs(2)), "dry_run=true")).body.accepted).toBe(2);
  expect(await count()).toBe(1);
});

test("tells its progress, and two imports of the same ids store each once", async () => {
  const { send, count } = await setUp();
  const executions = runs(1200, "v1");
  const both = await Promise.all(
    [executions, executions.toReversed()].map((all) => send(toJsonLines(all), "", PROGRESS)),
  );
  expect(both[0].lines).toContain('{"progress":{"done":1000,"total":1200}}');
  expect(both.map(({ body }) => body.result.accepted).sort()).toEqual([0, 1200]);
  expect(await count()).toBe(1200);
});

test("stores nothing of an upload that breaks off, or whose sender leaves", async () => {
  const { org, send, count } = await setUp();
  async function* bytes(breaksOff) {
    yield Buffer.from(toJsonLines(runs(1100, "v1")));
    if (breaksOff) throw new Error("aborted");
  }
  expect((await send(ReadableStream.from(bytes(true)))).body.detail).toContain("cut short");

  const sender = new AbortController();
  const upload = { bytes: bytes(false), signal: sender.signal, onProgress: ({ done }) => done && sender.abort() };
  await expect(importFile(org.admin, { upload })).rejects.toThrow("aborted");
  expect(await count()).toBe(0);
});
