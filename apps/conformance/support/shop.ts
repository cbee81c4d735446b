// What every TypeScript agent shares: the shop's tools, and the loop that takes steps from the stage.

export const INSTRUCTIONS = "You help the customers of a shop.";

export type Step = {
  scenario: string;
  action: "ask" | "index" | "resume";
  conversation: string;
  text: string;
  image?: string;
  documents?: string[];
  /** For the agent to fill in, with what the framework's own retriever returned. */
  sources?: string[];
};

/** The run waits for a person. */
export class Paused extends Error {}

/** The framework has no such feature. */
export class Unsupported extends Error {}

async function post<Answer>(path: string, body: object = {}): Promise<Answer> {
  const response = await fetch(process.env.CRIVO_URL + path, { method: "POST", body: JSON.stringify(body) });
  return (await response.json()) as Answer;
}

export async function runTool(name: string, given: object): Promise<unknown> {
  const { result, error } = await post<{ result?: unknown; error?: string }>(`/tools/${name}`, given);
  if (error) throw new Error(error);
  return result;
}

/** `act` returns what the framework gave its caller. */
export async function play(act: (step: Step) => Promise<unknown>, flush: () => Promise<unknown>): Promise<void> {
  for (let step = await post<Step | null>("/next"); step; step = await post<Step | null>("/next")) {
    const report = await take(step, act);
    await flush();
    await post("/done", report);
  }
}

async function take(step: Step, act: (step: Step) => Promise<unknown>): Promise<object> {
  try {
    return { output: await act(step), sources: step.sources };
  } catch (error) {
    if (error instanceof Paused) return { paused: true };
    if (error instanceof Unsupported) return { unsupported: error.message };
    console.error(error);
    return { error: String(error) };
  }
}
