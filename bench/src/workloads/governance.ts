import type { Install } from "../stack/install.ts";
import type { StandIn } from "../stack/stand-in.ts";

export const QUESTION = "Did the agent solve the customer's problem?";

/** One judge of every agent, a policy that blocks and one that alerts. */
export async function govern(
  install: Install,
  judge: StandIn,
  { rate, concurrency }: { rate: number; concurrency: number },
  scoring: { unit?: string; prompt?: string } = {},
): Promise<void> {
  const provider = { name: "main", type: "openai", base_url: `${judge.url}/v1`, api_key: "none", concurrency };
  const policy = { evaluator: "helpfulness", measure: "solved", when: "below" };
  await install.api("config?approve=true", {
    providers: [{ ...provider, prices: { "stand-in": { input: 2.5, output: 10 } } }],
    evaluators: [
      {
        name: "helpfulness",
        kind: "judge",
        task: QUESTION,
        provider: "main",
        model: "stand-in",
        prompt: "Rate the answer. Request: {{ input }} Answer: {{ output }}",
        measures: [{ name: "solved", type: "integer", min: 1, max: 5 }],
        sampling: { rate },
        ...scoring,
      },
    ],
    policies: [
      { ...policy, name: "floor", threshold: 2, action: "block" },
      { ...policy, name: "watch", threshold: 3, action: "alert" },
    ],
  });
}
