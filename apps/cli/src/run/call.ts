import { MAX_EXECUTION_BYTES } from "@crivo/core/executions/execution";

/** A reply must leave room in its record for the grades. */
export const MAX_REPLY_BYTES = MAX_EXECUTION_BYTES / 4;
export const TOO_LONG = `its reply is longer than the limit of ${MAX_REPLY_BYTES / 2 ** 20} MiB`;

/** `crashed` counts as a failed run. `unreachable` counts as no run, since the agent never got the task. */
export type CallResult = { kind: "replied"; text: string } | { kind: "crashed" | "unreachable"; cause: string };

/** Once `signal` aborts, the call ends soon, with any result. */
export type Call = (task: string, signal: AbortSignal) => Promise<CallResult>;
