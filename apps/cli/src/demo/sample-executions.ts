import { hash } from "node:crypto";
import type { Execution } from "@crivo/core/executions/execution";
import { TOPICS, type Topic } from "./topics.ts";

export const AGENT = "research-assistant";

const SEED = "crivo-demo";
const DAY_MS = 86_400_000;

export type Traffic = { version: "v1" | "v2"; environment: string; count: number; daysAgo: [from: number, to: number] };

/** v2 checks each citation before it answers, which makes it slower and dearer, and honest. */
const HABITS = {
  v1: { inventionRate: 0.22, skimRate: 0.3, outageRate: 0.06, checksCitations: false },
  v2: { inventionRate: 0, skimRate: 0.12, outageRate: 0.025, checksCitations: true },
};

type Source = { id: string; title: string; url: string; excerpt: string };

/** A number in [0, 1) that depends only on the seed, the execution and what it is drawn for. */
type Draw = (purpose: string) => number;

/** The same executions on every call, apart from their times, which end at `now`. */
export function generateExecutions(traffic: Traffic, now: Date): Execution[] {
  const { version, environment, count, daysAgo } = traffic;
  return Array.from({ length: count }, (_, index) => {
    const id = `sample-${version}-${environment}-${String(index + 1).padStart(3, "0")}`;
    const draw: Draw = (purpose) => hash("sha256", `${SEED}:${id}:${purpose}`, "buffer").readUInt32BE() / 2 ** 32;
    const days = daysAgo[0] + ((daysAgo[1] - daysAgo[0]) * (index + draw("time"))) / count;
    const started_at = new Date(now.getTime() - days * DAY_MS).toISOString();
    return {
      id,
      agent: AGENT,
      version,
      environment,
      started_at,
      conversation_id: `chat-${id}`,
      ...play(version, draw),
    };
  });
}

function play(version: Traffic["version"], draw: Draw): Partial<Execution> {
  const habits = HABITS[version];
  const topic = pick(TOPICS, draw("topic"));
  const question = pick(topic.questions, draw("question"));
  const isOutage = draw("outage") < habits.outageRate;
  const sources = isOutage ? [] : sourcesOf(topic);
  const read = sources.slice(0, draw("skim") < habits.skimRate ? 1 + Math.floor(draw("depth") * 2) : undefined);

  const claims = read.map(({ id, excerpt }) => `${excerpt} [${id}].`);
  if (!isOutage && draw("invent") < habits.inventionRate) {
    claims.splice(1, 0, `${topic.invention} [doc-${900 + Math.floor(draw("citation") * 100)}].`);
  }
  const output = isOutage ? "The library search timed out, so I have no sources to answer from." : claims.join(" ");

  const tool_calls = [
    {
      name: "search_library",
      arguments: { query: topic.name },
      ...(isOutage ? { error: "timeout after 10 s" } : { result: sources.map(({ id, title }) => ({ id, title })) }),
    },
    ...read.map(({ id, excerpt }) => ({ name: "read_document", arguments: { id }, result: excerpt })),
    ...(habits.checksCitations && read.length
      ? [{ name: "check_citations", arguments: { ids: read.map(({ id }) => id) }, result: { unknown: [] } }]
      : []),
  ].map((call, index) => ({ id: `call-${index + 1}`, ...call }));

  const input_tokens = Math.round(600 + tool_calls.length * (700 + 500 * draw("context")));
  const output_tokens = Math.round(output.length / 4 + tool_calls.length * 40);
  const success = read.length === 1 && draw("handover") < 0.5 ? "escalated" : "success";
  return {
    outcome: isOutage ? "failure" : success,
    input: question,
    output,
    messages: [
      { role: "system", content: "Answer from the research library. Cite a document for every claim." },
      { role: "user", content: question },
      ...tool_calls.flatMap((call) => [
        {
          role: "assistant",
          content: null,
          tool_calls: [
            { id: call.id, type: "function", function: { name: call.name, arguments: JSON.stringify(call.arguments) } },
          ],
        },
        { role: "tool", tool_call_id: call.id, content: "error" in call ? call.error : JSON.stringify(call.result) },
      ]),
      { role: "assistant", content: output },
    ],
    tool_calls,
    sources,
    usage: { input_tokens, output_tokens },
    // Real latencies have a long tail.
    latency_ms: Math.round((isOutage ? 10_000 : 0) + tool_calls.length * 650 - 1400 * Math.log(1 - draw("latency"))),
    cost_usd: ((input_tokens * 3 + output_tokens * 15) / 1e6).toFixed(6),
    slices: [topic.slice],
    metadata: { sample_data: true, topic: topic.name, channel: pick(["web", "web", "chat", "api"], draw("channel")) },
  };
}

function sourcesOf(topic: Topic): Source[] {
  return topic.documents.map(([title, excerpt], index) => {
    const id = `doc-${101 + TOPICS.indexOf(topic) * 10 + index}`;
    return { id, title, url: `https://library.example.org/${id}`, excerpt };
  });
}

function pick<Item>(items: readonly Item[], share: number): Item {
  return items[Math.floor(share * items.length)] as Item;
}
