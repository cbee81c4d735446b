import { expect, test } from "vitest";
import { answerByOutput, DAY_MS, evaluator, GOVERNED, policy, runs, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { getEvaluation } from "./get-evaluation.ts";
import { countEvaluations, listEvaluations } from "./list-evaluations.ts";
import { countSelection, dismissEvaluations, retryEvaluations } from "./settle-unjudged.ts";

const { newOrg } = await useTestInstall();

const run = (id, output, more = {}) => ({ id, agent: "support", version: "v1", output, ...more });

/** The executions that a filter lists, once the list's total and the count have been seen to agree with them. */
async function found(ctx, filters) {
  const { data, total } = await listEvaluations(ctx, filters);
  expect([total, (await countEvaluations(ctx, filters)).total]).toEqual([data.length, data.length]);
  return data.map(({ execution_id }) => execution_id).sort();
}

async function variedOrg() {
  const org = await newOrg();
  await org.apply({
    evaluators: [
      evaluator({ sampling: { rate: 1, always: ["failure"], only: ["support"] } }),
      evaluator({ name: "tone", sampling: { rate: 1, only: ["billing"] } }),
    ],
    policies: [policy()],
  });
  await org.judged([
    run("good", "score:5", { environment: "staging" }),
    run("bad", "score:1", { outcome: "failure", version: "v2" }),
    run("broken", "status:400"),
    run("invoice", "score:3", { agent: "billing" }),
  ]);
  return org;
}

test("each filter narrows the rows and the total alike, and filters combine", async () => {
  const org = await variedOrg();
  const tomorrow = new Date(Date.now() + DAY_MS).toISOString();
  for (const [filters, ids] of [
    [{}, ["bad", "broken", "good", "invoice"]],
    [{ agent: "billing" }, ["invoice"]],
    [{ evaluator: "quality" }, ["bad", "broken", "good"]],
    [{ version: "v2" }, ["bad"]],
    [{ environment: "staging" }, ["good"]],
    [{ entry_path: "always" }, ["bad"]],
    [{ status: "error" }, ["broken"]],
    [{ unjudged: true }, ["broken"]],
    [{ action: "block" }, ["bad"]],
    [{ execution_id: "good" }, ["good"]],
    [{ agent: "support", entry_path: "sampled", status: "scored", to: tomorrow }, ["good"]],
    [{ from: tomorrow }, []],
    [{ to: "2020-01-01" }, []],
    [{ agent: "billing", evaluator: "quality" }, []],
    [{ agent: "absent" }, []],
    [{ evaluator: "absent" }, []],
    [{ version: "absent" }, []],
    [{ evaluator_version: 2 }, []],
  ]) {
    expect(await found(org.admin, filters), JSON.stringify(filters)).toEqual(ids);
  }
});

test("search covers id, agent, evaluator and rationale, ignores case and accents, and has no wildcards", async () => {
  const rationales = { one: "A cobrança está ERRADA", two: "Refunded 100% to C:\\orders", three: "Refunded 1000" };
  const answer = (request) => {
    const name = request.prompt.match(/say:(\w+)/)?.[1];
    return name ? verdict(5, rationales[name]) : answerByOutput(request);
  };
  const org = await newOrg({ answer });
  await org.apply({ evaluators: [evaluator({ name: "Précision" })] });
  await org.judged([
    run("a_b", "say:one"),
    run("axb", "say:two"),
    run("c", "say:three"),
    run("d", "status:400", { agent: "Überweisung" }),
  ]);
  for (const [q, ids] of [
    ["COBRANCA esta errada", ["a_b"]],
    ["cobranc\u0327a", ["a_b"]],
    ["réfunded", ["axb", "c"]],
    ["uberw", ["d"]],
    ["precision", ["a_b", "axb", "c", "d"]],
    ["A_B", ["a_b"]],
    ["100%", ["axb"]],
    ["%", ["axb"]],
    ["\\", ["axb"]],
    ["' OR 1=1 --", []],
  ]) {
    expect(await found(org.admin, { q }), q).toEqual(ids);
  }
});

test("pages hold 50, newest first, and neither they nor a cursor repeat or skip a row", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.judged(runs(100, "v1"));
  await org.judged([run("newest", "score:5")]);
  const pagesBy = (order) => Promise.all([1, 2, 3, 4].map((page) => listEvaluations(org.admin, { page, ...order })));
  const idsOf = (pages) => pages.flatMap(({ data }) => data.map(({ id }) => id));

  const pages = await pagesBy({});
  expect(pages.map(({ data, total }) => [data.length, total])).toEqual([
    [50, 101],
    [50, 101],
    [1, 101],
    [0, 101],
  ]);
  expect(pages[0].data[0].execution_id).toBe("newest");
  expect(new Set(idsOf(pages)).size).toBe(101);
  expect(new Set(idsOf(await pagesBy({ sort: "status" }))).size).toBe(101);

  await org.judged(runs(3, "v1"));
  const second = await listEvaluations(org.admin, { cursor: pages[0].next_cursor });
  const third = await listEvaluations(org.admin, { cursor: second.next_cursor });
  expect(idsOf([pages[0], second, third])).toEqual(idsOf(pages));
  expect(third).toMatchObject({ total: 104, next_cursor: null });
});

test("an evaluation without a score sorts last in either direction", async () => {
  const org = await variedOrg();
  const sorted = async (order) =>
    (await org.evaluations({ sort: "score", measure: "solved", order })).map(({ execution_id }) => execution_id);
  expect(await sorted("asc")).toEqual(["bad", "invoice", "good", "broken"]);
  expect(await sorted("desc")).toEqual(["good", "invoice", "bad", "broken"]);
});

test("a filter that can't be understood is refused by name", async () => {
  const org = await newOrg();
  const issues = { status: "passed", page: 0, page_size: 1e6, cursor: "next", from: "2026-02-30", q: "\0" };
  for (const [field, value] of Object.entries(issues)) {
    const error = await listEvaluations(org.admin, { [field]: value }).catch((error) => error);
    expect(error.details?.[0]?.field).toBe(field);
  }
});

test("another organization's evaluations can't be listed, opened, retried or dismissed", async () => {
  const [ours, theirs] = [await variedOrg(), await variedOrg()];
  const ourIds = (await ours.evaluations()).map(({ id }) => id);
  for (const filters of [
    {},
    { agent: "support" },
    { evaluator: "tone" },
    { version: "v2" },
    { q: "bad" },
    { action: "block" },
  ]) {
    const rows = await ours.evaluations(filters);
    expect(rows).not.toEqual([]);
    expect(ourIds).toEqual(expect.arrayContaining(rows.map(({ id }) => id)));
  }
  expect(ourIds).toHaveLength(4);

  const [{ id }] = await theirs.evaluations({ status: "error" });
  await expect(getEvaluation(ours.admin, { id })).rejects.toMatchObject({ kind: "not_found" });
  expect(await retryEvaluations(ours.admin, { ids: [id] })).toEqual({ retried: 0 });
  expect(await dismissEvaluations(ours.admin, { ids: [id], reason: "Not ours" })).toEqual({ dismissed: 0 });
});

test("a key limited to some agents sees only their evaluations", async () => {
  const org = await variedOrg();
  const key = await org.key(["read"], ["billing"]);
  expect(await found(key, {})).toEqual(["invoice"]);
  expect(await found(key, { agent: "support" })).toEqual([]);
  expect(await found(key, { evaluator: "quality" })).toEqual([]);
  const [{ id }] = await org.evaluations({ agent: "support" });
  await expect(getEvaluation(key, { id })).rejects.toMatchObject({ kind: "not_found" });
});

test("labels sort in their measure's order, and a selection's counts are what its actions then reach", async () => {
  const org = await newOrg({ answer: ({ prompt }) => verdict(prompt.match(/label:(\w+)/)[1]) });
  const measures = [{ name: "solved", type: "label", labels: ["poor", "fair", "good"] }];
  await org.apply({ evaluators: [evaluator({ measures })] });
  await org.judged(["good", "neither", "poor", "fair"].map((label) => run(label, `label:${label}`)));
  const sorted = async (order) =>
    (await org.evaluations({ sort: "score", measure: "solved", order })).map(({ execution_id }) => execution_id);
  expect(await sorted("asc")).toEqual(["poor", "fair", "good", "neither"]);
  expect(await sorted("desc")).toEqual(["good", "fair", "poor", "neither"]);

  const all = { filter: {} };
  expect(await countSelection(org.admin, all)).toEqual({ selected: 4, retryable: 1, dismissable: 1 });
  expect(await dismissEvaluations(org.admin, { ...all, reason: "Unreadable" })).toEqual({ dismissed: 1 });
  expect(await countSelection(org.admin, all)).toEqual({ selected: 4, retryable: 1, dismissable: 0 });
  expect(await retryEvaluations(org.admin, all)).toEqual({ retried: 1 });
});
