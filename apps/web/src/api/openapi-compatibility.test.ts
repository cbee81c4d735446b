import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { z } from "zod";
import { describeApi } from "./describe-api.ts";
import { routes } from "./routes.ts";
import { findBreakingChanges } from "./testing/find-breaking-changes.ts";
import { COMPATIBILITY_DIR, listFrozenFormats } from "./testing/frozen-formats.ts";

const today = describeApi(routes);

/** What was broken on purpose since each format. CHANGELOG.md gives each its upgrade step. */
const ON_PURPOSE = {
  "format-1": [
    'POST /api/v1/erasures, 200.stays[].kind: the value "guideline" is gone',
    "POST /api/v1/config, body.environments[].max_unjudged_share: has another default",
  ],
};

test.each(listFrozenFormats())("a client written against %s still works", (format) => {
  const frozen = JSON.parse(gunzipSync(readFileSync(join(COMPATIBILITY_DIR, format, "openapi.json.gz"))));
  expect(Object.keys(frozen.paths)).toContain("/api/v1/gate/checks");
  expect(findBreakingChanges(frozen, today)).toEqual(ON_PURPOSE[format] ?? []);
});

const tagged = (...more) => z.discriminatedUnion("kind", [z.object({ kind: z.literal("a") }), ...more]);
const b = (fields) => z.object({ kind: z.literal("b"), ...fields });
const FIELDS = {
  name: z.string().max(20),
  count: z.int().min(0),
  state: z.enum(["open", "done"]),
  note: z.string().nullable().optional(),
  size: z.int().default(5),
  parts: z.array(tagged(b({ n: z.int() }))),
  scores: z.record(z.string(), z.number()),
};

function documentOf({ input = {}, output = {}, key = "POST /things", permission = "public", ...options } = {}) {
  const shape = (changes) => Object.fromEntries(Object.entries({ ...FIELDS, ...changes }).filter(([, field]) => field));
  const useCase = { summary: "", permission, input: z.strictObject(shape(input)), output: z.object(shape(output)) };
  return describeApi({ [key]: { useCase, ...options } });
}

test.each([
  [{ key: "PUT /things" }, "POST /api/v1/things is gone"],
  [{ status: 202 }, "200: is gone"],
  [{ permission: "read" }, "credentials: are now required"],
  [{ query: ["name"] }, "parameters.query.name: is now required"],
  [{ input: { note: null } }, "body.note: is gone"],
  [{ input: { added: z.string() } }, "body.added: is now required"],
  [{ input: { note: z.string().nullable() } }, "body.note: is now required"],
  [{ input: { note: z.string().optional() } }, "body.note: is no longer null"],
  [{ input: { name: z.string().max(19) } }, "body.name: is narrowed by maxLength"],
  [{ input: { name: z.string().regex(/^a/) } }, "body.name: is narrowed by pattern"],
  [{ input: { name: z.enum(["a"]) } }, "body.name: now takes only some values"],
  [{ input: { count: z.int().min(1) } }, "body.count: is narrowed by minimum"],
  [{ input: { count: z.string() } }, "body.count: is no longer integer"],
  [{ input: { state: z.enum(["open"]) } }, 'body.state: the value "done" is gone'],
  [{ input: { size: z.int().default(6) } }, "body.size: has another default"],
  [{ input: { parts: z.array(tagged()) } }, 'body.parts[].kind: the value "b" is gone'],
  [{ input: { scores: z.record(z.string().max(3), z.number()) } }, "body.scores (keys): is narrowed by maxLength"],
  [{ output: { name: null } }, "200.name: is gone"],
  [{ output: { name: z.string().optional() } }, "200.name: may now be absent"],
  [{ output: { name: z.string().nullable() } }, "200.name: can now be null"],
  [{ output: { count: z.number() } }, "200.count: can now be number"],
  [{ output: { state: z.enum(["open"]) } }, '200.state: the value "done" is gone'],
  [{ output: { parts: z.array(tagged(b({}))) } }, "200.parts[].n: is gone"],
  [{ output: { scores: z.record(z.string(), z.string()) } }, "200.scores.*: is no longer number"],
])("a break is found: %$", (change, issue) => {
  expect(findBreakingChanges(documentOf(), documentOf(change))).toContainEqual(expect.stringContaining(issue));
});

test("additions and wider inputs are no break", () => {
  const more = {
    state: z.enum(["open", "done", "held"]),
    parts: z.array(tagged(z.object({ kind: z.literal("c") }), b({ n: z.int(), m: z.int().optional() }))),
  };
  const input = { ...more, added: z.string().optional(), name: z.string().nullish(), count: z.number() };
  const output = { ...more, added: z.string(), note: z.string() };
  expect(findBreakingChanges(documentOf(), documentOf({ input, output }))).toEqual([]);
  expect(findBreakingChanges({ ...today, paths: {} }, today)).toEqual([]);
});
