import { setTimeout as sleep } from "node:timers/promises";
import type { SimulatedUser } from "@crivo/core/datasets/script";
import type { Conversation } from "@crivo/core/experiments/converse";
import type { SimulatorSettings } from "@crivo/core/experiments/simulator";
import { digestOf } from "@crivo/core/values/digest";
import { createJudgeClient } from "@crivo/judges/providers/create-judge-client";
import { askUser, freezeSimulator } from "@crivo/judges/simulator/ask-user";
import { takeCall } from "@crivo/judges/simulator/take-call";
import { findInProject, PATHS } from "../project/paths.ts";
import { readProviders } from "../project/read-graders.ts";
import { CliError } from "../terminal/cli-error.ts";

export type OpenSimulator = {
  /** A run's `simulator_digest`. It covers Crivo's own prompt too. */
  digest: string;
  /** Makes one call. The conversation then has the user's move, an error, or neither if another call is due. */
  ask(user: SimulatedUser, conversation: Conversation, stop: AbortSignal): Promise<Conversation>;
};

export async function openSimulator(given: SimulatorSettings, directory: string): Promise<OpenSimulator> {
  const folder = findInProject(directory, "graders");
  const [provider, another] = (folder ? await readProviders(folder) : []).filter(({ name }) => name === given.provider);
  if (!provider || another) {
    const message = `must be defined once in ${PATHS.graders}/, under providers`;
    throw new CliError("invalid_file", `${PATHS.agent} can't be used.`, [{ field: "simulator.provider", message }]);
  }
  const { name: _name, api_key, ...settings } = provider;
  const client = createJudgeClient({ settings, apiKey: api_key || null, fetch });
  const simulator = freezeSimulator(given);
  return {
    digest: digestOf(simulator).slice(0, 16),
    async ask(user, before, stop) {
      const call = await client.ask(simulator, askUser(simulator, user, before.said), stop);
      const { conversation, waitMs } = takeCall(before, call, settings.max_attempts, Math.random());
      await sleep(waitMs, undefined, { signal: stop }).catch(() => stop.throwIfAborted());
      return conversation;
    },
  };
}
