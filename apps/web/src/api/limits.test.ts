import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { MAX_BRIEF_CHARS, MAX_SCRIPT_BYTES, MAX_TURNS } from "@crivo/core/datasets/script";
import { MAX_PANEL_MEMBERS } from "@crivo/core/evaluators/definition";
import { MAX_RESULT_CHARS } from "@crivo/core/evaluators/scorer";
import {
  MAX_EXECUTION_BYTES,
  MAX_EXECUTIONS_PER_REQUEST,
  MAX_NAMES_PER_LIST,
  MAX_REQUEST_BYTES,
} from "@crivo/core/executions/execution";
import { MAX_CONVERSATION_BYTES } from "@crivo/core/experiments/converse";
import { MAX_FEEDBACK_PER_REQUEST, MAX_FEEDBACK_RATIONALE_CHARS } from "@crivo/core/feedback/feedback";
import { MAX_SAMPLE_BYTES } from "@crivo/core/files/formats/inspect-archive";
import { MAX_HELD_BYTES } from "@crivo/core/files/formats/translation";
import { MAX_UNPACKED_WORKBOOK_BYTES, MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS } from "@crivo/core/files/open-workbook";
import { MAX_UPLOAD_BYTES } from "@crivo/core/files/upload";
import { MAX_LABELS_PER_REQUEST } from "@crivo/core/labels/label";
import { MAX_MAPPINGS } from "@crivo/core/traces/mapping";
import { MAX_JSON_DEPTH } from "@crivo/core/values/json";
import { MAX_JSON_CONTAINERS } from "@crivo/core/values/json-shape";
import { idSchema, nameSchema, reasonSchema } from "@crivo/core/values/text";
import { MOST_PINNED, MOST_VARIANTS } from "@crivo/core/workbench/limits";
import { DEFAULT_REQUESTS_PER_MINUTE } from "@crivo/services/operate/install/serving-settings";
import { MAX_CLAIMED } from "@crivo/services/pipeline/scorers/claim-work";
import { MAX_REREAD_IDS } from "@crivo/services/pipeline/traces/reread-filter";
import { MAX_REDIRECTS } from "@crivo/services/platform/outbound/create-guarded-fetch";
import { MAX_RESPONSE_BYTES } from "@crivo/services/platform/outbound/guarded-dispatcher";
import { MAX_WAITING_UPLOADS } from "@crivo/services/platform/uploads/read-in-turn";
import { MAX_PAGE_SIZE } from "@crivo/services/platform/use-cases/page";
import { MAX_CASES } from "@crivo/services/quality/datasets/check-cases";
import { createDataset } from "@crivo/services/quality/datasets/save-dataset";
import { MAX_RECORDS_PER_TOKEN } from "@crivo/services/quality/feedback/send-feedback";
import { MAX_LABELS_PER_FILE } from "@crivo/services/quality/labels/import-labels";
import { MAX_STEPS, MAX_STEPS_BYTES } from "@crivo/services/records/subjects/find-steps";
import { MAX_ROWS_AN_HOUR } from "@crivo/services/records/traces/sender-counts";
import { MAX_SEARCHED_RUNS } from "@crivo/services/release/gate/find-rate";
import { runs } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { MAX_MESSAGES } from "@crivo/traces/otlp/protobuf";
import { MAX_ITEMS_PER_REQUEST } from "@crivo/traces/otlp/read-request";
import { MAX_VALUE_DEPTH } from "@crivo/traces/otlp/read-values";
import { exportOf, newTraceId, span } from "@crivo/traces/testing/spans";
import { expect, test } from "vitest";
import { MAX_ANONYMOUS_BYTES, MAX_ORDINARY_BYTES } from "./read-input.ts";
import { adminKeyOf, clientOf } from "./testing/client-of.ts";

const { newOrg } = await useTestInstall();
const MIB = 2 ** 20;
const ID = "00000000-0000-4000-8000-000000000000";

async function setUp() {
  const org = await newOrg();
  await createDataset(org.admin, { name: "cases", owner: "Support" });
  const call = clientOf(org.services, await adminKeyOf(org));
  async function expectRefusal([status, cause], ...request) {
    const answer = await call(...request);
    expect([answer.status, answer.text], request[0]).toEqual([status, expect.stringContaining(cause)]);
    return answer.body;
  }
  return { call, expectRefusal };
}

test("the manual's table states the code's limits", () => {
  const units = { KiB: 2 ** 10, MiB: MIB, GiB: 2 ** 30 };
  const manual = readFileSync(new URL("../../../../docs/limits.md", import.meta.url), "utf8").split("\n## ")[0];
  const rows = [...manual.matchAll(/^\| (.+?) \| ([\d,]+) (\w*)/gm)];
  const stated = rows.map(([, what, number, unit]) => [what, number.replaceAll(",", "") * (units[unit] ?? 1)]);
  expect(Object.fromEntries(stated)).toEqual({
    "Requests from one key or session": DEFAULT_REQUESTS_PER_MINUTE,
    "A body of executions, runs, cases or labels": MAX_REQUEST_BYTES,
    "Any other body": MAX_ORDINARY_BYTES,
    "A body sent without credentials": MAX_ANONYMOUS_BYTES,
    "An uploaded file": MAX_UPLOAD_BYTES,
    "[Other tools' files](importing.md#other-tools-files) that are read whole, in one import": MAX_HELD_BYTES,
    "An Inspect `.eval` log unpacked": MAX_SAMPLE_BYTES,
    "An organization's uploads that wait to be read whole, on each web server": MAX_WAITING_UPLOADS,
    "A workbook": MAX_WORKBOOK_BYTES,
    "A workbook unpacked, without its images": MAX_UNPACKED_WORKBOOK_BYTES,
    "Cells in a workbook, from A1 to each sheet's last": MAX_WORKBOOK_CELLS,
    "Executions or runs in a request": MAX_EXECUTIONS_PER_REQUEST,
    "Labels in a request": MAX_LABELS_PER_REQUEST,
    "Pieces of feedback in a request": MAX_FEEDBACK_PER_REQUEST,
    "A rationale of feedback": MAX_FEEDBACK_RATIONALE_CHARS,
    "Pieces of feedback from one browser token": MAX_RECORDS_PER_TOKEN,
    "Labels in a file": MAX_LABELS_PER_FILE,
    "Cases in a request": MAX_CASES,
    "A case's scripted turns, or its `max_turns`": MAX_TURNS,
    "A case's scripted turns together": MAX_SCRIPT_BYTES,
    "A simulated user with its goal": MAX_BRIEF_CHARS,
    "The conversation of one run": MAX_CONVERSATION_BYTES,
    "One execution": MAX_EXECUTION_BYTES,
    "An execution's slices, or its hard failures": MAX_NAMES_PER_LIST,
    "Nesting of a body, an execution or a case": MAX_JSON_DEPTH,
    "Lists and objects in a body or a record": MAX_JSON_CONTAINERS,
    "A name": nameSchema.maxLength,
    "The id of a case, an execution or a conversation": idSchema.maxLength,
    "A reason": reasonSchema.maxLength,
    "Models in a [panel](judges.md#panels)": MAX_PANEL_MEMBERS,
    "Evaluations in a [claim](evaluators.md#your-own-code)": MAX_CLAIMED,
    "A scorer's rationale or error": MAX_RESULT_CHARS,
    "Runs on a [workbench](evaluators.md#the-workbench)": MOST_PINNED,
    "Variants on a workbench": MOST_VARIANTS,
    "Rows in a page": MAX_PAGE_SIZE,
    "An OTLP body or gRPC message, before and after decompression": MAX_REQUEST_BYTES,
    "Spans or log records in an OTLP request": MAX_ITEMS_PER_REQUEST,
    "Protobuf messages in an OTLP request": MAX_MESSAGES,
    "Nesting of an attribute or a log record's body": MAX_VALUE_DEPTH,
    "Mappings of attributes, or `values` in one": MAX_MAPPINGS,
    "One run's [steps](evaluators.md#steps), for one evaluator": MAX_STEPS,
    "Those steps together": MAX_STEPS_BYTES,
    "Runs that one round of `--wait` reads in search of steps": MAX_SEARCHED_RUNS,
    "Ids in a reread": MAX_REREAD_IDS,
    "Rows of senders' counts in an hour": MAX_ROWS_AN_HOUR,
    "An answer from a judge, a link or a webhook": MAX_RESPONSE_BYTES,
    "Redirects of an outbound call": MAX_REDIRECTS,
  });
});

test("a body without end is read only to its limit, and not at all if it declares more or is compressed", async () => {
  const { expectRefusal } = await setUp();
  const chunk = new Uint8Array(MIB).fill(32);
  const declaring = (bytes) => ({ "content-length": String(bytes) });
  for (const [route, refusal, mibRead, headers] of [
    ["POST /executions", [413, "64 MiB"], 65],
    ["POST /v1/traces", [413, "64 MiB"], 65],
    ["POST /v1/logs", [413, "64 MiB"], 65],
    ["POST /config", [413, "4 MiB"], 5],
    ["POST /auth/sign-in", [413, "16 KiB"], 1],
    ["POST /labels", [413, "64 MiB"], 0, declaring(MAX_REQUEST_BYTES + 1)],
    ...["POST /imports", "POST /labels/import", "POST /datasets/cases/imports"].flatMap((upload) => [
      [upload, [413, "2 GiB"], 0, declaring(MAX_UPLOAD_BYTES + 1)],
      [upload, [400, "unsupported_encoding"], 0, { "content-encoding": "gzip" }],
    ]),
    ["POST /executions", [400, "unsupported_encoding"], 0, { "content-encoding": "gzip" }],
  ]) {
    let read = 0;
    function pull(stream) {
      read++;
      stream.enqueue(chunk);
    }
    await expectRefusal(refusal, route, new ReadableStream({ pull }, { highWaterMark: 0 }), headers);
    expect(read, route).toBe(mibRead);
  }
  const broken = new ReadableStream({ pull: (stream) => stream.error(new Error("aborted")) });
  await expectRefusal([400, "cut short"], "POST /executions", broken);
});

test("a batch at its limit is taken, and one more is refused", async () => {
  const { call, expectRefusal } = await setUp();
  const many = (count, entry = 0) => Array(count).fill(entry);
  expect((await call("POST /executions?dry_run=true", { executions: runs(1000, "v1") })).body.accepted).toBe(1000);
  await expectRefusal([422, "1000 executions at most"], "POST /executions", { executions: runs(1001, "v1") });
  await expectRefusal([422, "1000 runs at most"], `POST /experiments/${ID}/runs`, { runs: many(1001) });
  await expectRefusal([422, "labels: must"], "POST /labels", { labels: many(1001) });
  await expectRefusal([422, "cases: must"], "POST /datasets/cases/versions", { cases: many(100_001) });
  await expectRefusal([422, "slices: must"], "POST /executions", {
    executions: runs(1, "v1", "", { slices: many(1001, "a") }),
  });
  await expectRefusal([422, "page_size: must"], "GET /executions?page_size=501");
  await expectRefusal([422, "reason: must"], `POST /alerts/${ID}/resolve`, { reason: "x".repeat(2001) });
  await expectRefusal([422, "agent: must"], "POST /sweeps", { agent: "x".repeat(201) });
  const labels = `execution_id,value\n${"a,1\n".repeat(20_001)}`;
  await expectRefusal([422, "more than 20,000 labels"], "POST /labels/import?evaluator=quality", labels);

  const spans = exportOf(newTraceId(), [span(1, 0)]);
  spans.resourceSpans[0].scopeSpans[0].spans = many(100_001, {});
  await expectRefusal([413, "100000 spans"], "POST /v1/traces", spans);
  // Field 1 with a length of 0, again and again: each is an empty message.
  const messages = gzipSync(Buffer.alloc(2 * (MAX_MESSAGES + 1), "\n\0"), { level: 1 });
  const headers = { "content-type": "application/x-protobuf", "content-encoding": "gzip" };
  await expectRefusal([413, "too many values"], "POST /v1/traces", messages, headers);
});

test("nesting is taken to 100 levels and no further, on every way in", async () => {
  const { call, expectRefusal } = await setUp();
  const record = (levels) => `{"id":"a","agent":"b","user_goal":${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}}`;
  for (const [route, wrap] of [
    ["POST /executions", (text) => `{"executions":[${text}]}`],
    ["POST /imports", (text) => text],
    ["POST /datasets/cases/versions", (text) => `{"cases":[${text}]}`],
    ["POST /datasets/cases/imports", (text) => text],
  ]) {
    expect((await call(route, wrap(record(100)))).status, route).toBe(200);
    await expectRefusal([422, "100 levels"], route, wrap(record(101)));
    await expectRefusal([route.endsWith("imports") ? 422 : 400, "nested too deeply"], route, wrap(record(600_000)));
  }
  await expectRefusal([422, "100 levels"], "POST /config", record(101));
  await expectRefusal([413, "nested too deeply"], "POST /v1/traces", record(600_000));
});

test("a body within the limit on bytes can't take many times that in memory", async () => {
  const { call, expectRefusal } = await setUp();
  const wide = `{"executions":[${"{},".repeat(MAX_JSON_CONTAINERS)}0]}`;
  await expectRefusal([400, "4,000,000 lists and objects"], "POST /executions", wide);
  await expectRefusal([413, "4,000,000 lists and objects"], "POST /v1/traces", wide);

  // Brackets in a text are no shape, whatever is escaped before them.
  const text = runs(1, "v1", `\\"${"[".repeat(MIB)}\\`, { input: "[".repeat(20_000) });
  expect((await call("POST /executions?dry_run=true", { executions: text })).status).toBe(200);

  for (const [count, named] of [
    [3, 3],
    [100_000, 1],
  ]) {
    for (const lists of [{ messages: Array(count).fill(0) }, { tool_calls: Array(count).fill({ name: "" }) }]) {
      const { errors } = await expectRefusal([422, "[0]"], "POST /executions", {
        executions: runs(1, "v1", "", lists),
      });
      expect(errors).toHaveLength(named);
    }
  }
});
