import type { Execution } from "../executions/execution.ts";

/** What a test run judges where no agent has sent anything yet. */
export const SAMPLE_EXECUTION: Execution = {
  id: "sample",
  agent: "sample-agent",
  version: "v1",
  outcome: "success",
  input: "Can I still return the kettle from order 4821?",
  output: "Yes. It was delivered 12 days ago, and you have 30 days to return it.",
  sources: [{ title: "Returns", text: "Unused items can be returned within 30 days of delivery." }],
  tool_calls: [{ name: "get_order", arguments: { id: 4821 }, result: { item: "kettle", days_since_delivery: 12 } }],
};

/** What a test run compares when it is given no executions. */
export const SAMPLE_PAIR: Record<"baseline" | "candidate", typeof SAMPLE_EXECUTION> = {
  baseline: { ...SAMPLE_EXECUTION, output: "Returns depend on our policy. Please see the help pages for details." },
  candidate: SAMPLE_EXECUTION,
};
