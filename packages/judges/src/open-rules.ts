import { detach } from "@crivo/core/attachments/detach";
import type { RuleDefinition } from "@crivo/core/evaluators/definition";
import type { Execution } from "@crivo/core/executions/execution";
import { createGrader, type RuleVerdict } from "@crivo/core/rules/grade";
import type { OpenedLinks } from "@crivo/core/rules/outcome-rules";
import { inLanes } from "@crivo/core/values/in-lanes";

type Opened = NonNullable<ReturnType<OpenedLinks["get"]>>;

const TIMEOUT_MS = 10_000;
const AT_A_TIME = 8;

/** In a trial, which is a run of an experiment, a rule that the case gives nothing to check has no score. */
export type GradeLocally = (
  execution: Execution,
  isTrial: boolean,
) => Promise<RuleVerdict & { uncheckedLinks: number }>;

/** How the worker, a test run and `crivo run` apply rules. It opens an agent's links, so `send` must be the outbound guard's. */
export function openRules({ rules }: RuleDefinition, send: typeof fetch): GradeLocally {
  const grader = createGrader(rules);
  return async (given, isTrial) => {
    // As the server has it, so that a run file gets the same grades.
    const execution = detach(given);
    const links = await openLinks(grader.linksToOpen(execution), send);
    const verdict = isTrial ? grader.gradeTrial(execution, links) : grader.grade(execution, links);
    return { ...verdict, uncheckedLinks: [...links.values()].filter(({ state }) => state === "unknown").length };
  };
}

async function openLinks(links: readonly string[], send: typeof fetch): Promise<OpenedLinks> {
  const opened = new Map<string, Opened>();
  await inLanes(links.values(), AT_A_TIME, async (link) => {
    opened.set(link, await openLink(link, send));
  });
  return opened;
}

/** Only "not found" is the agent's mistake. A site that refuses robots, is down or can't be reached proves nothing. */
async function openLink(link: string, send: typeof fetch): Promise<Opened> {
  try {
    const reply = await send(link, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    await reply.body?.cancel();
    const state = reply.ok ? "opens" : reply.status === 404 || reply.status === 410 ? "dead" : "unknown";
    return { state, detail: `HTTP ${reply.status}` };
  } catch (error) {
    const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    return code === "ENOTFOUND" ? { state: "dead", detail: "no such host" } : { state: "unknown", detail: message };
  }
}
