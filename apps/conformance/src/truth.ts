import type { Step, ToolOutcome } from "./scenarios.ts";

export type TrueCall = { name: string; arguments: unknown; outcome?: ToolOutcome };

/** What the agent reports when a step ends. */
export type Report = {
  output?: unknown;
  error?: string;
  paused?: true;
  /** The framework has no such feature. */
  unsupported?: string;
  /** What the framework's own retriever returned, if it has one. */
  sources?: string[];
};

/** What really happened in a step, as the stand-in model, the shop's tools and the agent's caller saw it. */
export type Truth = Omit<Step, "lines" | "documents"> &
  Report & {
    calls: TrueCall[];
    /** Of each reply, in and out. No two are alike. */
    tokens: [number, number][];
    embedded_tokens: number;
  };

/** One step with the OTLP requests that it caused, as JSON. */
export type Take = { truth: Truth; requests: object[] };
