import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { type StandInAnswer, startStandIn } from "../../packages/judges/src/stand-in/start-stand-in.ts";
import { test as base } from "./fixtures.ts";
import type { Crivo } from "./start-crivo.ts";

type Entry = Record<string, unknown>;

/** An agent with an evaluator and a stand-in judge of its own. */
export type Scenario = {
  agent: string;
  evaluator: string;
  judgeUrl: string;
  /** The evaluator's entry in a governance file. */
  definition: Entry;
  /** Assign to it to script the judge. */
  answer: StandInAnswer;
  /** Sends `count` executions and gives their ids. By default the judge gives `solved` the score that `score` names. */
  send(count: number, fields?: Entry & { score?: number }): Promise<string[]>;
  /** Sweeps, and waits until every judgment is in. */
  evaluate(): Promise<void>;
  /** Adds a policy that blocks this agent when `solved` is below 2. */
  addBlockPolicy(): Promise<void>;
};

export const scoreAsAsked: StandInAnswer = ({ prompt }) => {
  const solved = Number(/\(worth (\d)\)/.exec(prompt)?.[1] ?? 5);
  const rationale =
    solved > 2 ? "The agent found the order and gave its date." : "The agent never looked the order up.";
  return JSON.stringify({ rationale, scores: { solved, polite: true, tone: "warm" } });
};

/** `test` with a `scenario`, whose judge stops when the test ends. */
export const test = base.extend<{ scenario: Scenario }>({
  scenario: async ({ crivo }, use) => {
    const judge = await startStandIn((request) => scenario.answer(request));
    const scenario = await createScenario(crivo, judge.url);
    await use(scenario);
    await judge.close();
  },
});

async function createScenario(crivo: Crivo, judgeUrl: string): Promise<Scenario> {
  const tag = randomUUID().slice(0, 4);
  // Characters that a URL must encode, so that every journey tests the links too.
  const agent = `support/eu 5% #${tag}`;
  const [evaluator, provider] = [`helpfulness-${tag}`, `stand-in-${tag}`];
  const definition = {
    name: evaluator,
    owner: "Support quality",
    risk: "high",
    task: "Did the agent solve the customer's problem?",
    provider,
    model: "stand-in",
    prompt: "Request: {{ input }}\nAnswer: {{ output }}",
    measures: [
      { name: "solved", type: "integer", min: 1, max: 5 },
      { name: "polite", type: "boolean" },
      { name: "tone", type: "label", labels: ["rude", "flat", "warm"] },
    ],
    sampling: { rate: 1, always: ["failure"], only: [agent] },
  };
  await crivo.api("POST", "config?approve=true", {
    providers: [
      {
        name: provider,
        type: "openai",
        base_url: `${judgeUrl}/v1`,
        api_key: "",
        prices: { "stand-in": { input: 2.5, output: 10 } },
      },
    ],
    agents: [{ name: agent, owner: "Support", risk: "medium" }],
    evaluators: [definition],
  });

  let sent = 0;
  return {
    agent,
    evaluator,
    judgeUrl,
    definition,
    answer: scoreAsAsked,
    async send(count, { score = 5, ...fields } = {}) {
      const executions = Array.from({ length: count }, () => ({
        id: `run-${tag}-${++sent}`,
        agent,
        version: "v1",
        outcome: "success",
        input: `Where is my order? (worth ${score})`,
        output: "It arrives on Friday.",
        ...fields,
      }));
      await crivo.api("POST", "executions", { executions });
      return executions.map(({ id }) => id);
    },
    async evaluate() {
      const { id } = await crivo.api("POST", "sweeps", { agent });
      const status = async (): Promise<string> => (await crivo.api("GET", `sweeps/${id}`)).status;
      await expect.poll(status, { timeout: 120_000, intervals: [250] }).toBe("done");
    },
    async addBlockPolicy() {
      const rule = { evaluator, agent, measure: "solved", when: "below", threshold: 2, action: "block" };
      await crivo.api("POST", "config", { policies: [{ name: `floor-${tag}`, ...rule }] });
    },
  };
}
