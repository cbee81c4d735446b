export const SCENARIOS = {
  turns: "Turns",
  parallel: "Parallel calls",
  failure: "Failing tool",
  handoff: "Handoff",
  retrieval: "Retrieval",
  structured: "Structured",
  streaming: "Streaming",
  image: "Image",
  pause: "Pause",
  crash: "Crash",
} as const;
export type Scenario = keyof typeof SCENARIOS;

/** `handoff` stands for whichever tool the framework offers for passing work to the agent `billing`. */
export type Asked = { tool: string; arguments?: Record<string, string> };
export type Line = { text: string } | { calls: Asked[] } | { data: object } | { refusal: string };

/** One run of the agent. All but `lines`, which are the model's, is given to the agent. */
export type Step = {
  scenario: Scenario;
  /** `ask` puts `text` to the agent, `index` embeds `documents`, and `resume` approves the call that it paused at. */
  action: "ask" | "index" | "resume";
  conversation: string;
  text?: string;
  /** A PNG in base64. */
  image?: string;
  documents?: string[];
  lines: Line[];
};

export const IMAGE =
  "iVBORw0KGgoAAAANSUhEUgAAAAwAAAAMCAIAAADZF8uwAAABQElEQVR42g3QGwIFIRQA0FnY7buWIAiCIAiCIAiikSRJkiRJkiSZPb13lnCeV0ARUAU0AV3AEDAFLAFbwBFwBXwCnldCkahK3CTpkg7JpuRLwpboSHwl+SR9XgVF4apoU7wrNBSZii0FW+Gj6FX8U+h5NRRNquZN467Z0GhqujRsTY7mV+NPs+c1UAytBjXDusHD8GnIMrANPQZdwz6Dn9dCsaxa0izqlg9Lp8XLwrbsWHIt+ix/XgfF8epYc7Q7MhyeDi0H2/Hj2HX0c+R5PRQP1UPz0D0MD9PD8rA9HA/Xw+f/BQFKQDXgFkgPdAQ2A18BdkAn4BvIF/4FEUrENdIWeY9oRDIjWxF2xCfSG/kX/wUJSiI18ZZwT2wkNBNdCXYiJ/Gb8Jf+BRlKpjWjllnPeGQ+M1kZdqYno5vZl/EPePXLkmKnci0AAAAASUVORK5CYII=";
export const DOCUMENTS = ["Returns are free for 30 days.", "Gift cards never expire."];
export const REFUSAL = "The stand-in refuses this request.";

const call = (tool: string, order_id: string): Asked => ({ tool, arguments: { order_id } });
const find = (...ids: string[]): Line => ({ calls: ids.map((id) => call("find_order", id)) });
const say = (text: string): Line => ({ text });

function ask(scenario: Scenario, text: string, ...lines: Line[]): Step {
  return { scenario, action: "ask", conversation: `chat-${scenario}`, text, lines };
}

export const STEPS: Step[] = [
  ask("turns", "Where is order A-17?", find("A-17"), say("Order A-17 has shipped.")),
  ask("turns", "When will it arrive?", say("It arrives on Friday.")),
  ask("parallel", "Check orders A-17 and B-2.", find("A-17", "B-2"), say("One has left, and one is being packed.")),
  ask("failure", "Please refund A-17.", { calls: [call("refund", "A-17")] }, say("The refund failed, sorry.")),
  // Where billing is called as a tool, the first agent has the last word.
  ask(
    "handoff",
    "Was I charged for B-2?",
    { calls: [{ tool: "handoff" }] },
    find("B-2"),
    say("B-2 is not charged yet."),
    say("You have not been charged."),
  ),
  { scenario: "retrieval", action: "index", conversation: "chat-retrieval", documents: DOCUMENTS, lines: [] },
  ask(
    "retrieval",
    "Can I return it?",
    { calls: [{ tool: "search_policies", arguments: { query: "returns" } }] },
    say("Yes, within a month."),
  ),
  ask("structured", "Give me the status of A-17.", find("A-17"), { data: { order_id: "A-17", status: "on its way" } }),
  ask("streaming", "Any news of B-2?", find("B-2"), say("It is still in the warehouse.")),
  { ...ask("image", "Is this parcel damaged?", say("It looks whole to me.")), image: IMAGE },
  ask("pause", "Cancel order B-2.", { calls: [call("cancel_order", "B-2")] }),
  { scenario: "pause", action: "resume", conversation: "chat-pause", lines: [say("Done: B-2 will not be sent.")] },
  ask("crash", "Break at once.", { refusal: REFUSAL }),
  { ...ask("crash", "Look up A-17, then break.", find("A-17"), { refusal: REFUSAL }), conversation: "chat-late-crash" },
];

export type ToolOutcome = { result: unknown } | { error: string };

/** The shop's tools. They run here, so that what they did is known apart from any trace. */
export function runTool(name: string, { order_id }: Record<string, unknown>): ToolOutcome {
  if (name === "refund") return { error: "The payment gateway is down." };
  if (name === "cancel_order") return { result: { id: order_id, status: "cancelled" } };
  if (name === "search_policies") return { result: DOCUMENTS[0] };
  return { result: { id: order_id, status: order_id === "A-17" ? "dispatched" : "packing", city: "São Paulo" } };
}
