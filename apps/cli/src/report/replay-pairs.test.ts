import { readFileSync } from "node:fs";
import { join } from "node:path";
import { getExperimentResult } from "@crivo/services/release/experiments/read-experiments";
import { register, runAll, saveDataset } from "@crivo/services/testing/experiments";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { makeFolder, toJsonLines } from "../testing/run-cli.ts";
import { compareFromFiles } from "./answer-from-files.ts";

/** LLMBar's Natural set with GPT-4's choices, laid out as docs/pairwise.md says. */
const file = process.env.CRIVO_TEST_LLMBAR;
const install = file ? await useTestInstall() : undefined;

const PREFERENCE = { name: "preference", template: "preference", provider: "main", model: "stand-in" };
// The candidate has the output that people preferred, so a win is a pair that the judge got right in both orders.
const PUBLISHED = [{ pairs: 100, wins: 93, ties: 5, losses: 2, position_consistency: { count: 95, of: 100 } }];

/** Knows a pair and its order only by the text of the prompt, as a model would. */
const replayFrom =
  (pairs) =>
  ({ prompt }) => {
    const [request, a, b] = prompt.split(/\n\nAnswer [AB]:\n/);
    const choices = pairs.flatMap((pair) =>
      [1, 2]
        .filter(
          (first) =>
            request.includes(pair.input) &&
            a.includes(pair[`output_${first}`]) &&
            b.includes(pair[`output_${3 - first}`]),
        )
        .map((first) => (Number(pair[`gpt4_winner_${first}_first`]) === first ? "A" : "B")),
    );
    return choices.length === 1 ? JSON.stringify({ scores: { better: choices[0] } }) : { status: 400 };
  };

test.skipIf(!install)(
  "GPT-4's recorded choices give LLMBar's figures, on a server and from files",
  async () => {
    const pairs = readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const cases = pairs.map(({ input }, index) => ({ id: String(index), split: "dev", user_goal: input }));
    const outputOf = ({ version, case_id }) => {
      const pair = pairs[case_id];
      return { output: pair[`output_${version === "v2" ? pair.gold : 3 - pair.gold}`] };
    };

    const org = await install.newOrg({ answer: replayFrom(pairs) });
    await org.apply({ evaluators: [PREFERENCE] });
    await saveDataset(org, cases);
    const { id } = await register(org, { evaluators: ["preference"] });
    await runAll(org, id, outputOf);
    const { pairwise } = await getExperimentResult(org.admin, { id });
    expect(pairwise).toMatchObject(PUBLISHED);
    expect(org.judge.requests).toHaveLength(200);

    const runsOf = (version) =>
      toJsonLines(cases.map(({ id: case_id }) => ({ case_id, ...outputOf({ version, case_id }) })));
    const providers = [{ name: "main", type: "openai", base_url: `${org.judge.url}/v1`, api_key: "" }];
    const folder = makeFolder({
      "v1.jsonl": runsOf("v1"),
      "v2.jsonl": runsOf("v2"),
      "cases.jsonl": toJsonLines(cases),
      "judge.yaml": JSON.stringify({ providers, evaluators: [PREFERENCE] }),
    });
    const at = (name) => join(folder, name);
    const options = { cases: [at("cases.jsonl")], pairwise: at("judge.yaml"), pairs: at("pairs.jsonl") };
    const { analysis } = await compareFromFiles([at("v1.jsonl"), at("v2.jsonl")], options);
    expect(analysis.pairwise).toEqual(pairwise);
    expect(org.judge.requests).toHaveLength(400);
  },
  120_000,
);
