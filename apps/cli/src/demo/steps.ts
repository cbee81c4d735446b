import { randomBytes } from "node:crypto";
import type { GateAnswer } from "@crivo/core/gate/answer";
import { countOf } from "@crivo/core/values/text";
import { z } from "zod";
import { applyConfig } from "../apply/apply-config.ts";
import type { Client } from "../client/client.ts";
import { sweepAndAskGate } from "../gate/ask-gate.ts";
import { describeAnswer } from "../gate/describe-answer.ts";
import { awaitSweep, startSweep } from "../sweeps/sweep.ts";
import { type Line, styled } from "../terminal/print.ts";
import type { DemoJudge } from "./choose-judge.ts";
import { writeGovernance } from "./governance.ts";
import { AGENT, generateExecutions, type Traffic } from "./sample-executions.ts";

/** A small model on a CPU is slow. */
const JUDGING_TIMEOUT_MS = 60 * 60_000;
const ADMIN_EMAIL = "admin@example.com";

export const TRIALS: Traffic[] = [
  { version: "v1", environment: "development", count: 140, daysAgo: [14, 8] },
  { version: "v2", environment: "development", count: 140, daysAgo: [8, 2] },
];
export const LIVE_TRAFFIC: Traffic = { version: "v2", environment: "production", count: 120, daysAgo: [2, 0] };

export type Demo = {
  url: string;
  /** Holds the admin key; `visitor` holds none. */
  client: Client;
  visitor: Client;
  judge: DemoJudge;
  /** The version in production, once there is one. */
  released?: string;
};

/** A step uses the public API only, and returns what it has to say. */
export type Step = { title: string; appliesTo?(demo: Demo): boolean; run(demo: Demo): Promise<Line[]> };

export const STEPS: Step[] = [
  {
    title: "Set the rules",
    async run({ client, judge }) {
      const governance = writeGovernance(judge);
      await applyConfig(client, governance, { approve: true });
      const names = (entries?: { name: string }[] | null): string => (entries ?? []).map(({ name }) => name).join(", ");
      return [`Evaluators: ${names(governance.evaluators)}`, `Policies: ${names(governance.policies)}`];
    },
  },
  {
    title: `Send and judge sample executions of ${AGENT} v1 and v2`,
    run: (demo) => sendAndJudge(demo, TRIALS),
  },
  {
    title: "Try to promote v1, which sometimes invents a citation",
    run: async (demo) => describeAnswer(await promote(demo, "v1", "staging"), true),
  },
  {
    title: "Try to promote v2, which checks its citations",
    async run(demo) {
      const staging = await promote(demo, "v2", "staging");
      if (!staging.allowed) return describeAnswer(staging, true);
      const production = await promote(demo, "v2", "production");
      if (production.allowed) demo.released = "v2";
      return [staging, production].flatMap((answer) => describeAnswer(answer, true));
    },
  },
  {
    title: "Keep watching v2 in production",
    appliesTo: ({ released }) => released === "v2",
    run: (demo) => sendAndJudge(demo, [LIVE_TRAFFIC]),
  },
  {
    title: "Sign in",
    async run({ client, visitor, url }) {
      const { token } = await client.call(
        { method: "POST", path: "invitations", body: { email: ADMIN_EMAIL, role: "admin" } },
        z.object({ token: z.string() }),
      );
      const password = randomBytes(10).toString("hex");
      const account = { token, name: "Demo admin", password };
      await visitor.call({ method: "POST", path: "auth/join", body: account }, z.object({}));
      return [["Dashboard  ", styled(url, "bold")], `Email      ${ADMIN_EMAIL}`, `Password   ${password}`];
    },
  },
];

function promote({ client }: Demo, version: string, to: string): Promise<GateAnswer> {
  return sweepAndAskGate(client, { agent: AGENT, version, to, promote: true }, JUDGING_TIMEOUT_MS);
}

async function sendAndJudge({ client }: Demo, traffic: Traffic[]): Promise<Line[]> {
  const count = async (status: string): Promise<number> => {
    const request = { method: "GET", path: `evaluations?status=${status}` } as const;
    return (await client.call(request, z.object({ total: z.int() }))).total;
  };
  const [scoredBefore, failedBefore] = [await count("scored"), await count("error")];

  const executions = traffic.flatMap((part) => generateExecutions(part, new Date()));
  const { accepted } = await client.call(
    { method: "POST", path: "executions", body: { executions } },
    z.object({ accepted: z.int() }),
  );
  const sweep = await startSweep(client, AGENT);
  await awaitSweep(client, sweep.id, AbortSignal.timeout(JUDGING_TIMEOUT_MS));

  const [scored, failed] = [(await count("scored")) - scoredBefore, (await count("error")) - failedBefore];
  const failures = failed > 0 ? `, and ${failed} ended in an error that the dashboard explains` : "";
  return [`${countOf(accepted, "execution")} received; ${countOf(scored, "evaluation")} scored${failures}.`];
}
