import { join } from "node:path";
import { exportPath } from "@crivo/core/testing/exports";
import { expect, test } from "vitest";
import { calibrateFile } from "../calibrate/calibrate-file.ts";
import { createClient } from "../client/client.ts";
import { compareFromFiles, reportFromFiles } from "../report/answer-from-files.ts";
import { makeFolder, toJsonLines } from "../testing/run-cli.ts";
import { startScriptedServer } from "../testing/scripted-server.ts";
import { importFiles } from "./import-files.ts";

test("two providers in one of promptfoo's files are compared case by case", async () => {
  const file = exportPath("promptfoo-two.jsonl");
  const { analysis } = await compareFromFiles([`${file}#old`, `${file}#2`], {});
  expect(analysis).toMatchObject({ paired_cases: 2, regressed: 2, improved: 0 });
});

test("a run that ended in an error neither passes nor fails, even against the log's own cases", async () => {
  const file = exportPath("inspect.eval");
  const { report } = await reportFromFiles(file, { cases: [file] });
  expect(report).toMatchObject({ runs: 6, unjudged_runs: 2, judged_cases: 2, success_rate: { estimate: 0.5 } });
  expect(report.warnings.join()).toContain("Unjudged, for an error");
});

test("calibrate sets a tool's scores by hand against its judge's", async () => {
  const score = (trace_id, name, source, value) => ({ trace_id, name, source, value, data_type: "BOOLEAN" });
  const scores = [1, 1, 0, 0].flatMap((value, at) => [
    score(`t${at}`, "checked", "ANNOTATION", value),
    score(`t${at}`, "solved", "EVAL", at === 3 ? 1 : value),
    score(`t${at}`, "polite", "EVAL", 1),
  ]);
  const file = join(makeFolder({ "a.jsonl": toJsonLines(scores) }), "a.jsonl");
  await expect(calibrateFile(file, {})).rejects.toThrow("The file has: solved, polite");
  expect((await calibrateFile(file, { judge: "solved" })).json).toMatchObject({ items: 4, accuracy: 0.75 });
});

test("files of saved OTLP go to the server as one import", async () => {
  const folder = makeFolder({ "a.jsonl": '{"resourceSpans":[]}\n', "b.json": '{"resourceLogs":[]}' });
  const { url, requests } = await startScriptedServer(() => ({ body: { accepted: 1, duplicates: 0, format: "OTLP" } }));
  const files = ["a.jsonl", "b.json"].map((name) => join(folder, name));
  expect(await importFiles(createClient(url, "key"), files)).toMatchObject({ format: "OTLP" });
  expect(requests).toMatchObject([{ body: expect.stringMatching(/resourceSpans.*resourceLogs/s) }]);
});
