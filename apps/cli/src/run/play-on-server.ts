import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Client } from "../client/client.ts";
import { pathOf } from "../client/experiment.ts";
import type { Agent } from "./open-agent.ts";
import { inConversation } from "./play-case.ts";

/** As long as a provider may take over one call. */
const TURN_TIMEOUT_MS = 3_660_000;

const turnSchema = z.object({
  state: z.string().nullable(),
  task: z.record(z.string(), z.unknown()).nullable(),
  wait_ms: z.number(),
  error: z.string().nullable(),
});

export type Played = { agent: Agent; finish(): Promise<string | null> };

/**
 * A case of several turns, whose user the server plays and whose run it stores. A crash on the first call is sent only
 * by `finish`, since it may not be kept. That gives the simulator's error, if it failed.
 */
export function playOnServer(
  client: Client,
  id: string,
  planned: { version: string; case_id: string; trial: number },
  agent: Agent,
): Played {
  const send = (more: object, signal?: AbortSignal): Promise<z.output<typeof turnSchema>> =>
    client.post(`${pathOf(id)}/turns`, { ...planned, ...more }, turnSchema, {
      retry: true,
      timeoutMs: TURN_TIMEOUT_MS,
      signal,
    });
  let unsent: object | undefined;
  let error: string | null = null;
  return {
    async agent(_task, stop) {
      const call = inConversation(agent);
      for (let more = {}; ; ) {
        const { state, task, wait_ms, ...turn } = await send(more, stop).finally(() => stop.throwIfAborted());
        error = turn.error;
        if (state === null) return { run: {} };
        await sleep(wait_ms, undefined, { signal: stop }).catch(() => stop.throwIfAborted());
        const attempt = task && (await call({ ...task, trial: planned.trial }, stop));
        more = { state, reply: attempt?.run };
        if (!attempt?.crash) continue;
        unsent = more;
        return attempt;
      }
    },
    finish: async () => (unsent ? (await send(unsent)).error : error),
  };
}
