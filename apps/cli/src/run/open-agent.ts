import { type Execution, readExecution } from "@crivo/core/executions/execution";
import { describeIssue } from "@crivo/core/values/issues";
import { type AgentVersion, expandHeaders } from "../project/read-agent.ts";
import { CliError } from "../terminal/cli-error.ts";
import { createCommandCall } from "./call-command.ts";
import { createEndpointCall } from "./call-endpoint.ts";
import { readReply } from "./read-reply.ts";

/** `crash` is set when the agent gave no usable reply, and did not time out. */
export type Attempt = { run: Partial<Execution>; crash?: string };

/** Makes one real call. Throws if the agent can't be reached, or once `stop` aborts. */
export type Agent = (task: Record<string, unknown>, stop: AbortSignal) => Promise<Attempt>;

export function openAgent(version: AgentVersion, directory: string, timeoutSeconds: number): Agent {
  const { command, url = "", headers } = version;
  const call = command ? createCommandCall(command, directory) : createEndpointCall(url, expandHeaders(headers));

  return async (task, stop) => {
    stop.throwIfAborted();
    const [started_at, start] = [new Date().toISOString(), performance.now()];
    const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    const result = await call(JSON.stringify(task), AbortSignal.any([stop, timeout]));
    const measured = { input: task.user_goal, started_at, latency_ms: Math.round(performance.now() - start) };
    const crashed = (crash: string): Attempt => ({ run: { ...measured, outcome: "error", errors: [crash] }, crash });

    if (result.kind === "replied") {
      const reply = readReply(result.text);
      if ("issue" in reply) return crashed(reply.issue);
      const checked = readExecution({ ...reply.fields, id: "-", agent: "-" });
      if (!checked.ok) return crashed(`its reply is not a run: ${checked.issues.map(describeIssue).join("; ")}`);
      const { id: _id, agent: _agent, ...said } = checked.value;
      return { run: { ...measured, ...said } };
    }
    stop.throwIfAborted();
    if (result.kind === "unreachable") {
      const cause = timeout.aborted ? `no connection in ${timeoutSeconds} s` : result.cause;
      throw new CliError(
        "no_agent",
        `Version ${version.version} can't be ${command ? "started" : "reached"}: ${cause}`,
      );
    }
    if (!timeout.aborted) return crashed(result.cause);
    return { run: { ...measured, outcome: "timeout", errors: [`no reply in ${timeoutSeconds} s`] } };
  };
}
