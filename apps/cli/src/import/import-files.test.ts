import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createClient } from "../client/client.ts";
import { makeFolder, toJsonLines } from "../testing/run-cli.ts";
import { startScriptedServer } from "../testing/scripted-server.ts";
import { importFiles } from "./import-files.ts";

const runs = (count) => Array.from({ length: count }, (_, index) => ({ id: `run-${index}`, agent: "a" }));
const accept = ({ body }) => ({ body: { accepted: JSON.parse(body).executions.length, duplicates: 0 } });

async function importInto(answer, files, outputFolder) {
  const folder = makeFolder(files);
  const { url, requests } = await startScriptedServer(answer);
  const paths = Object.keys(files).map((name) => join(folder, name));
  return {
    requests,
    result: await importFiles(createClient(url, "key"), paths, { outputFiles: outputFolder }).catch((error) => error),
  };
}

test("sends nothing when the last file has an issue, and names each", async () => {
  const { result, requests } = await importInto(accept, {
    "good.jsonl": toJsonLines(runs(2500)),
    "bad.csv": "id,agent,latency_ms\nx,a,-1\nrun-7,b,\n",
  });
  expect(result.issues).toMatchObject([
    { file: expect.stringMatching(/bad\.csv$/), line: 2, field: "latency_ms" },
    { line: 3, field: "id", message: expect.stringMatching(/good\.jsonl:8, with other content/) },
  ]);
  expect(requests).toEqual([]);
});

test("caps the issues that it lists", async () => {
  const { result } = await importInto(accept, { "bad.jsonl": "{}\n".repeat(500) });
  expect(result.issues).toHaveLength(50);
});

test("counts a repeat as a duplicate, and outlasts a passing failure", async () => {
  let calls = 0;
  const { result } = await importInto((request) => (++calls === 4 ? { status: 503, body: "" } : accept(request)), {
    "a.jsonl": toJsonLines(runs(1500)),
    "b.csv": "agent,id\na,run-1400",
  });
  expect(result).toEqual({
    accepted: 1500,
    duplicates: 1,
    warnings: ['No input, output, messages or tool calls in 1,500 executions, first in "run-0".'],
  });
});

test("does not take a miscounted reply for success", async () => {
  const { result } = await importInto(() => ({ body: { accepted: 1, duplicates: 0 } }), {
    "a.jsonl": toJsonLines(runs(2)),
  });
  expect(result.code).toBe("unexpected_reply");
});

test("reads outputs from files only when asked, and only inside the folder", async () => {
  const outside = makeFolder({ "private.txt": "private" });
  const folder = makeFolder({ "report.md": "The report" });
  symlinkSync(join(outside, "private.txt"), join(folder, "link.md"));
  symlinkSync(outside, join(folder, "linked"));
  const withOutputs = (...outputs) => ({
    "a.jsonl": toJsonLines(outputs.map((output, id) => ({ id, agent: "a", output }))),
  });

  expect((await importInto(accept, withOutputs("report.md"))).requests[0].body).toContain('"output":"report.md"');
  expect((await importInto(accept, withOutputs("report.md"), folder)).requests[0].body).toContain("The report");

  const escapes = [
    "link.md",
    "linked/private.txt",
    join(outside, "private.txt"),
    `../${outside.split("/").at(-1)}/private.txt`,
  ];
  const { result, requests } = await importInto(accept, withOutputs(...escapes), folder);
  expect(result.issues.map(({ message }) => message)).toEqual(escapes.map(() => expect.stringContaining("outside")));
  expect(requests).toEqual([]);
});
