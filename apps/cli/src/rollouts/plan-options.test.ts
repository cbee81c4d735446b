import { expect, test } from "vitest";
import { runCli } from "../testing/run-cli.ts";
import { startScriptedServer } from "../testing/scripted-server.ts";
import { metricList, share, stepList } from "./plan-options.ts";

test("steps and metrics are read as written", () => {
  expect(stepList("shadow, 1.1%,.5").map((step) => step.share)).toEqual([undefined, 0.011, 0.5]);
  expect(metricList("team:quality:solved=2%", metricList("a:b"))).toEqual([
    { evaluator: "a", measure: "b" },
    { evaluator: "team:quality", measure: "solved", margin: 0.02 },
  ]);
  expect(metricList("a@b:c=2%@truth", metricList("a:b@truth"))).toEqual([
    { evaluator: "a", measure: "b", basis: "truth" },
    { evaluator: "a@b", measure: "c", margin: 0.02, basis: "truth" },
  ]);
});

test.each(["5", "0", "100%", "-5%", "", "full"])("%j is no share", (text) => {
  expect(() => share(text)).toThrow("such as 5% or 0.05");
});

test.each(["quality", "quality:", ":solved", "quality:solved=", "quality:solved@true"])("%j is no metric", (text) => {
  expect(() => metricList(text)).toThrow("must be");
});

test.each(["5", "60%"])("a margin of %s is refused with the margin's own limit", (margin) => {
  expect(() => metricList(`quality:solved=${margin}`)).toThrow("at most 50%");
});

test("of two --alpha the last counts, though it is the larger", async () => {
  const { env, requests } = await startScriptedServer(() => ({ body: {} }));
  const flags = ["--to", "production", "--metric", "quality:solved", "--alpha", "1%", "--alpha", "5%"];
  await runCli(["rollout", "start", "support", "v2", ...flags], env);
  expect(requests.map(({ body }) => JSON.parse(body).alpha)).toEqual([0.05]);
});
