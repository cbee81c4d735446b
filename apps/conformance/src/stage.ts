import { isDeepStrictEqual } from "node:util";
import { anthropic } from "./model/anthropic.ts";
import { answerEmbeddings } from "./model/embeddings.ts";
import { gemini } from "./model/gemini.ts";
import { openAiChat } from "./model/openai-chat.ts";
import { openAiResponses } from "./model/openai-responses.ts";
import { playLine } from "./model/play-line.ts";
import type { Body, Event } from "./model/protocol.ts";
import { runTool, STEPS, type Step, type ToolOutcome } from "./scenarios.ts";
import type { Report, Take, TrueCall } from "./truth.ts";

const PROTOCOLS = [openAiChat, openAiResponses, anthropic, gemini];

/** Hands an agent its steps, plays the model and the tools for it, and keeps what happened in each. */
export class Stage {
  readonly takes: Take[] = [];
  /** Ways in which the agent did not play its part, so that its traces prove nothing. */
  readonly faults: string[] = [];
  private readonly steps: Step[];
  private replies = 0;
  private played = 0;

  constructor(steps: Step[] = STEPS) {
    this.steps = steps;
  }

  get isOver(): boolean {
    return this.takes.length === this.steps.length;
  }

  next(): Omit<Step, "lines"> | null {
    const step = this.steps[this.takes.length];
    if (!step) return null;
    const { lines: _, ...given } = step;
    const { documents: __, ...told } = given;
    this.takes.push({ truth: { ...told, calls: [], tokens: [], embedded_tokens: 0 }, requests: [] });
    this.played = 0;
    return given;
  }

  done(report: Report): void {
    const { truth } = this.take;
    Object.assign(truth, report);
    if (report.unsupported) return;
    const { scenario, action } = truth;
    if ((scenario === "crash") !== (report.error !== undefined)) this.fault(report.error ?? "it did not fail");
    else if ((scenario === "pause" && action === "ask") !== Boolean(report.paused)) this.fault("it paused wrongly");
    else if (this.played < Math.min(this.step.lines.length, 3)) this.fault("it did not hear the model out");
    else if (action === "index" && truth.tokens.length > 0) this.fault("it called the model");
  }

  receive(request: object): void {
    this.take.requests.push(request);
  }

  runTool(name: string, given: Record<string, unknown>): ToolOutcome {
    const { calls } = this.take.truth;
    const outcome = runTool(name, given);
    const isIt = (call: TrueCall): boolean => call.name.endsWith(name) && isDeepStrictEqual(call.arguments, given);
    const asked = calls.find((call) => !call.outcome && isIt(call));
    if (asked) asked.outcome = outcome;
    else {
      // A call that an earlier step paused at keeps the name that the model gave it.
      const earlier = this.takes.at(-2)?.truth.calls.find(isIt);
      calls.push({ name: earlier?.name ?? name, arguments: given, outcome });
    }
    return outcome;
  }

  /** Undefined for a path that no provider has. */
  answerAsModel(path: string, body: Body): Response | undefined {
    const embedded = answerEmbeddings(path, body);
    if (embedded) {
      this.take.truth.embedded_tokens += embedded.tokens;
      return Response.json(embedded.answer);
    }
    const protocol = PROTOCOLS.find((one) => one.path.test(path));
    if (!protocol) return undefined;
    const { truth } = this.take;
    const isStream = protocol.isStream(body, path);
    if (this.played === 0) this.checkOpening(JSON.stringify(body), isStream);
    // A framework that retries, or asks once more, hears the last line again.
    const line = this.step.lines[this.played++] ?? this.step.lines.at(-1) ?? { text: "" };
    if ("refusal" in line) {
      const error = { type: "invalid_request_error", code: 400, status: "INVALID_ARGUMENT", message: line.refusal };
      return Response.json({ type: "error", error }, { status: 400 });
    }

    const { text, calls, isAnswer } = playLine(line, protocol.toolsOf(body));
    const number = ++this.replies;
    const [input, output] = [1009 + 37 * number, 503 + 11 * number];
    truth.tokens.push([input, output]);
    if (!isAnswer) truth.calls.push(...calls);
    const model = body.model ?? /models\/([^:]+)/.exec(path)?.[1];
    const numbered = calls.map((call, index) => ({ ...call, id: `call_${number}_${index}` }));
    const reply = { id: `reply_${number}`, model, text, calls: numbered, input, output };
    return isStream ? toStream(protocol.streamed(reply)) : Response.json(protocol.whole(reply));
  }

  fault(cause: string): void {
    this.faults.push(`${this.takes.at(-1)?.truth.scenario ?? "start"}: ${cause}`);
  }

  private checkOpening(request: string, isStream: boolean): void {
    const { scenario, image, conversation } = this.step;
    const first = this.steps.find((step) => step.conversation === conversation && step.text);
    if (first?.text && !request.includes(first.text)) this.fault(`the model was not told "${first.text}"`);
    if (scenario === "streaming" && !isStream) this.fault("it did not stream");
    if (image && !request.includes(image.slice(0, 20))) this.fault("the model was not shown the image");
  }

  private get step(): Step {
    return this.steps[this.takes.length - 1] as Step;
  }

  private get take(): Take {
    const take = this.takes.at(-1);
    if (!take) throw new Error("The agent has not asked for a step yet.");
    return take;
  }
}

function toStream(events: Event[]): Response {
  const lines = events.map(
    ({ event, data }) =>
      `${event ? `event: ${event}\n` : ""}data: ${data === "[DONE]" ? data : JSON.stringify(data)}\n\n`,
  );
  return new Response(lines.join(""), { headers: { "content-type": "text/event-stream" } });
}
