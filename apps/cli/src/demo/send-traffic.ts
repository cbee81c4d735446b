import type { Execution } from "@crivo/core/executions/execution";
import { countOf } from "@crivo/core/values/text";
import { z } from "zod";
import type { Client } from "../client/client.ts";
import { awaitSweep, startedSchema } from "../sweeps/sweep.ts";
import { AGENT } from "./sample-executions.ts";
import { JUDGING_TIMEOUT_MS } from "./story.ts";

/** Resolves once the sampled ones are judged, with a sentence on how that went. */
export async function sendTraffic(client: Client, executions: Execution[]): Promise<string> {
  const count = async (status: string): Promise<number> =>
    (await client.get(`evaluations?status=${status}`, z.object({ total: z.int() }))).total;
  const [scoredBefore, failedBefore] = [await count("scored"), await count("error")];

  const { accepted } = await client.post("executions", { executions }, z.object({ accepted: z.int() }));
  const sweep = await client.post("sweeps", { agent: AGENT }, startedSchema);
  await awaitSweep(client, sweep.id, AbortSignal.timeout(JUDGING_TIMEOUT_MS));

  const [scored, failed] = [(await count("scored")) - scoredBefore, (await count("error")) - failedBefore];
  const failures = failed > 0 ? `, and ${failed} ended in an error that the dashboard explains` : "";
  return `${countOf(accepted, "execution")} received; ${countOf(scored, "evaluation")} scored${failures}.`;
}
