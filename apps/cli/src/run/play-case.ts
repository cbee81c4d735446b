import { randomUUID } from "node:crypto";
import type { Case } from "@crivo/core/datasets/case";
import { scriptOf } from "@crivo/core/datasets/script";
import {
  addReply,
  nextStep,
  resumeConversation,
  startConversation,
  taskOfTurn,
  toRun,
} from "@crivo/core/experiments/converse";
import type { Run } from "@crivo/core/experiments/run";
import { CliError } from "../terminal/cli-error.ts";
import type { Agent } from "./open-agent.ts";
import type { OpenSimulator } from "./open-simulator.ts";

/**
 * For the calls of one conversation. Once the agent has answered in it, it is known to start, and to go away is a
 * crash: otherwise it could have a bad conversation forgotten.
 */
export function inConversation(agent: Agent): Agent {
  let hasAnswered = false;
  return async (task, stop) => {
    try {
      const attempt = await agent(task, stop);
      if (hasAnswered) return { run: attempt.run };
      hasAnswered = true;
      return attempt;
    } catch (error) {
      if (!hasAnswered || stop.aborted || !(error instanceof CliError)) throw error;
      return { run: { outcome: "error", errors: [error.message] } };
    }
  };
}

/** The agent as it makes a whole run of this case, from the start or from where a `stopped` run ended. */
export function playCase(agent: Agent, given: Case, simulator: OpenSimulator | undefined, stopped?: Run): Agent {
  const script = scriptOf(given);
  if (!script) return agent;
  return async ({ trial }, stop) => {
    const call = inConversation(agent);
    let conversation = stopped ? resumeConversation(stopped) : startConversation(randomUUID());
    let crash: string | undefined;
    for (;;) {
      const step = nextStep(script, conversation);
      if (step.kind === "end") return { run: toRun(given, script, conversation, step.ending), crash };
      if (step.kind === "ask_user") {
        if (!simulator) throw new Error("a plan with simulated users has no simulator");
        conversation = await simulator.ask(step.user, conversation, stop);
      } else {
        const attempt = await call({ ...taskOfTurn(given, conversation, step.message), trial }, stop);
        conversation = addReply(conversation, step.message, attempt.run);
        crash = attempt.crash;
      }
    }
  };
}
