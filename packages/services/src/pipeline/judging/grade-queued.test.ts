import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { exportGovernance } from "#governance/files/export-governance";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { createGuardedFetch } from "#platform/outbound/create-guarded-fetch";
import { testEvaluator } from "#quality/evaluators/test-evaluator";
import { policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";

const { newOrg } = await useTestInstall();

const definition = (...rules) => ({ kind: "rule", task: "Sound?", rules });
const conduct = (...rules) => ({ name: "conduct", sampling: { rate: 1 }, ...definition(...rules) });
const NO_DELETES = { name: "no_deletes", type: "forbidden_tools", tools: ["delete"] };
const GOVERNED = {
  evaluators: [conduct(NO_DELETES)],
  policies: [policy({ evaluator: "conduct", measure: "no_deletes", when: "equals", threshold: false })],
};

test("rules gate a version at no cost: no calls pass, a forbidden one blocks, and no trajectory is unknown", async () => {
  const answer = vi.fn();
  const org = await newOrg({ answer });
  await org.apply(GOVERNED);
  await org.judged([
    ...runs(60, "clean", "", { tool_calls: [] }),
    ...runs(10, "bad", "", { tool_calls: [{ name: "delete" }] }),
    ...runs(10, "blind"),
  ]);

  expect((await org.gate("clean")).codes).toEqual([]);
  expect((await org.gate("bad")).codes).toEqual(["blocking_alert"]);
  expect((await org.gate("blind")).codes).toEqual(["insufficient_evidence", "unjudged"]);
  expect((await org.evaluations({ version: "blind" }))[0]).toMatchObject({ status: "abstained" });
  expect(await getEvaluation(org.admin, { id: (await org.evaluations({ version: "bad" }))[0].id })).toMatchObject({
    scores: { no_deletes: false },
    rationale: "no_deletes: Called though forbidden: delete.",
    cost_usd: "0",
    provider: null,
    attempts: [],
  });
  expect(answer).not.toHaveBeenCalled();
  expect((await org.apply(await exportGovernance(org.admin, {}))).changes).toEqual([]);
});

test("a pattern that can't be used is refused by its place, and a schema that runs away is an error", async () => {
  const org = await newOrg();
  await expect(
    org.apply({ evaluators: [conduct(NO_DELETES, { name: "a", type: "pattern", pattern: "(" })] }),
  ).rejects.toMatchObject({ details: [{ field: "evaluators[0].rules[1].pattern" }] });

  const twice = { items: { $ref: "#" } };
  await org.apply({ evaluators: [conduct({ name: "shape", type: "json_schema", schema: { allOf: [twice, twice] } })] });
  await org.judged([...runs(1, "v1", "[".repeat(60) + "]".repeat(60)), ...runs(1, "v1", "[]")]);
  expect(await org.evaluations()).toMatchObject([{ scores: { shape: true } }, { error: { code: "rule_timeout" } }]);
});

test("links are opened only when asked, and only through the outbound guard", async () => {
  const seen = [];
  const site = createServer((request, reply) => {
    seen.push(request.url);
    reply.writeHead(Number(request.url.slice(1))).end();
  });
  await new Promise((resolve) => site.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void site.close().closeAllConnections());
  const org = await newOrg();
  async function score(status, open, caller = org.admin) {
    await org.send(runs(1, "v1", `See http://127.0.0.1:${site.address().port}/${status}.`));
    return (await testEvaluator(caller, { definition: definition({ name: "a", type: "links", open }) })).scores.a;
  }

  expect(await score(404, false)).toBe(true);
  expect(await score(200, true, { ...org.admin, fetch: createGuardedFetch({ allow: [] }) })).toBeNull();
  expect(seen).toEqual([]);
  expect([await score(200, true), await score(404, true), await score(403, true)]).toEqual([true, false, null]);
});
