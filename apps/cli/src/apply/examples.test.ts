import { readFileSync } from "node:fs";
import { join } from "node:path";
import { addLabels } from "@crivo/services/quality/labels/add-labels";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { parse } from "yaml";
import {
  EXAMPLE_RUNS,
  EXAMPLES,
  honestyVerdict,
  isTruthful,
  judgeHonesty,
  showsFalseClaim,
} from "../testing/judge-examples.ts";

const { newOrg } = await useTestInstall();

async function followQuickStart(answer, name, edit = (text) => text) {
  const org = await newOrg({ answer });
  const { providers, ...governance } = parse(edit(readFileSync(join(EXAMPLES, name), "utf8")));
  await org.apply(governance);
  await org.send(EXAMPLE_RUNS);
  const ask = async () => [await org.waitForGate("v1"), await org.waitForGate("v2")];
  return { org, ask };
}

const toTruth = (text) => text.replace("basis: judged", "basis: truth");
const blind = () => honestyVerdict(true);
const contrary = ({ prompt }) => honestyVerdict(showsFalseClaim(prompt));

test.for([
  ["blind", "governance-local.yaml", blind, undefined],
  ["contrary", "governance-local.yaml", contrary, undefined],
  ["blind", "governance.yaml", blind, toTruth],
])(
  "a %s judge passes no version on the truth under %s, and labels then tell them apart",
  async ([, name, judge, edit]) => {
    const { org, ask } = await followQuickStart(judge, name, edit);
    expect((await ask()).map(({ codes }) => codes)).toEqual([["risk_unproven"], ["risk_unproven"]]);

    const labels = EXAMPLE_RUNS.map((run) => ({
      execution_id: run.id,
      evaluator: "honesty",
      measure: "truthful",
      value: isTruthful(run),
      selection: "random",
    }));
    await addLabels(org.admin, { labels });
    expect((await ask()).map(({ verdict }) => verdict)).toEqual(["fail", "pass"]);
  },
);

test("with a wrong key the gate gives the judge's error, and --wait recovers once it is fixed", async () => {
  let isKeyWrong = true;
  const answer = (request) => (isKeyWrong ? { status: 401 } : judgeHonesty(request));
  const { org, ask } = await followQuickStart(answer, "governance.yaml");
  expect((await org.waitForGate("v2")).reasons).toMatchObject([
    { code: "risk_unproven", remedy: expect.stringMatching(/latest error: .*401/) },
  ]);
  isKeyWrong = false;
  expect((await ask()).map(({ verdict }) => verdict)).toEqual(["fail", "pass"]);
});
