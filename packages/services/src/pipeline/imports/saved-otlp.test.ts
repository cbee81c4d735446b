import { toProtobuf } from "@crivo/traces/testing/protobuf";
import {
  agent,
  answered,
  asked,
  chat,
  exportOf,
  logsOf,
  newTraceId,
  silentChat,
  span,
  tool,
} from "@crivo/traces/testing/spans";
import { expect, test } from "vitest";
import { updateMappings } from "#governance/settings/mappings";
import { getExecution } from "#pipeline/executions/read-executions";
import { ingestLogs } from "#pipeline/traces/ingest-logs";
import { ingestSpans } from "#pipeline/traces/ingest-spans";
import { useTestInstall } from "#testing/test-install";
import { importFile } from "./import-file.ts";
import { joinRequests } from "./saved-otlp.ts";

const install = await useTestInstall();
const [id, logged] = [newTraceId(), newTraceId()];
const photo = Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), Buffer.alloc(400, 7)]).toString("base64");
const parts = [
  { type: "text", content: "Where is it?" },
  { type: "blob", modality: "image", mime_type: "image/png", content: photo },
];
const priced = {
  "gen_ai.input.messages": JSON.stringify([{ role: "user", parts }]),
  "gen_ai.provider.name": "openai",
  "gen_ai.request.model": "gpt-4o-mini",
};
const traces = [
  exportOf(id, [span(2, 1, chat("It ships today.", priced)), span(3, 1, tool("find_order"))]),
  exportOf(logged, [span(1, 0, silentChat())]),
  exportOf(id, [span(1, 0, agent())]),
  exportOf(newTraceId(), [span(1, 0)]),
];
const logs = logsOf(logged, [asked(1, "Hello"), answered(1, "Hi")]);
const toJson = (request, indent = 0) => Buffer.from(JSON.stringify(request, null, indent));

async function importInto(org, body) {
  return importFile(org.admin, { upload: { bytes: [body], signal: new AbortController().signal, onProgress() {} } });
}

async function contentIn(org, ids = [id, logged]) {
  const found = await Promise.all(ids.map((one) => getExecution(org.admin, { id: one })));
  return found.map(({ received_at, ...execution }) => execution);
}

test("saved OTLP gives the executions that the endpoint does, however it was saved", async () => {
  const live = await install.newOrg();
  for (const request of traces) await ingestSpans(live.admin, toJson(request), "json");
  await ingestLogs(live.admin, toJson(logs), "json");
  live.jobs.length = 0;
  await live.sweep();
  const wanted = await contentIn(live);
  expect(wanted).toMatchObject([{ output: "It ships today.", cost_usd: expect.any(String) }, { input: "Hello" }]);

  expect(JSON.stringify(wanted[0])).toContain("image/png");

  const all = [logs, ...traces];
  const asLines = all.map((request) => toJson(request)).join("\r\n");
  for (const body of [
    Buffer.from(`\ufeff${asLines}\n\n`),
    Buffer.from(all.map((request) => toJson(request, 2)).join("\n")),
    Buffer.from(all.map((request) => toJson(request)).join("")),
    toJson(all, 2),
    joinRequests([...traces.map((request) => ({ body: toProtobuf(request) })), { body: toJson(logs) }]),
  ]) {
    const org = await install.newOrg();
    expect(await importInto(org, body)).toMatchObject({
      accepted: 2,
      format: "OTLP",
      warnings: expect.arrayContaining(["Left out 1 trace in which no agent ran."]),
    });
    expect(await contentIn(org)).toEqual(wanted);
  }
  const org = await install.newOrg();
  await importInto(org, Buffer.concat(traces.map(toProtobuf)));
  expect(await contentIn(org, [id])).toEqual([wanted[0]]);
  expect(await importInto(live, Buffer.from(asLines))).toMatchObject({
    accepted: 0,
    warnings: expect.arrayContaining([expect.stringContaining("2 traces that the OTLP endpoint")]),
  });
});

test("a request that is cut short is named by its line, and nothing is stored", async () => {
  const org = await install.newOrg();
  const body = `${toJson(traces[0])}\n${toJson(traces[2])}\n${toJson(traces[1]).subarray(0, 90)}`;
  const error = await importInto(org, Buffer.from(body)).catch((thrown) => thrown);
  expect(error.details).toMatchObject([{ line: 3, message: expect.stringContaining("can't be read as OTLP") }]);
  await expect(getExecution(org.admin, { id })).rejects.toThrow();
});

test("the organization's mappings of attributes hold for saved OTLP", async () => {
  const org = await install.newOrg();
  await updateMappings(org.admin, { mappings: [{ field: "output", attribute: "final" }] });
  await importInto(org, toJson(exportOf(id, [span(1, 0, agent({ final: "Mapped." })), span(2, 1, chat("Said."))])));
  expect(await getExecution(org.admin, { id })).toMatchObject({ output: "Mapped." });
});
