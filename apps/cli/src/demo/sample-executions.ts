import { hash } from "node:crypto";
import type { Execution } from "@crivo/core/executions/execution";
import { DAY_MS, HOUR_MS } from "@crivo/core/time/durations";
import { z } from "zod";
import { TOPICS, type Topic } from "./topics.ts";

export const AGENT = "research-assistant";

const SEED = "crivo-demo";

export const versionSchema = z.enum(["v0", "v1", "v2", "v3", "v4", "v5"]);
export type Version = z.output<typeof versionSchema>;

export type Traffic = { version: Version; environment: string; count: number; daysAgo: [from: number, to: number] };

/**
 * v0 forgets earlier turns. v2 reads more than v1 and has the same flaw. v3 checks each citation, which makes it slower and dearer, and honest.
 * v4 saves by answering from memory, and v5 by reading less.
 */
const HABITS = {
  v0: { skimRate: 0, memoryRate: 0, checksCitations: false },
  v1: { skimRate: 0.3, memoryRate: 0, checksCitations: false },
  v2: { skimRate: 0.12, memoryRate: 0, checksCitations: false },
  v3: { skimRate: 0.12, memoryRate: 0, checksCitations: true },
  v4: { skimRate: 0.12, memoryRate: 0.7, checksCitations: true },
  v5: { skimRate: 0.3, memoryRate: 0, checksCitations: true },
};
const OUTAGE_RATE = 0.03;

/** Only real users ask about the last topic, and it is there that a careless version makes things up. */
export const FORESEEN_TOPICS = TOPICS.slice(0, -1);

type Source = { id: string; title: string; url: string; excerpt: string };

/** A number in [0, 1) that depends only on the seed, the execution and what it is drawn for. */
type Draw = (purpose: string) => number;

function drawFor(key: string): Draw {
  return (purpose) => hash("sha256", `${SEED}:${key}:${purpose}`, "buffer").readUInt32BE() / 2 ** 32;
}

/** The same executions on every call, apart from their times, which end at `now`. */
export function generateExecutions({ version, environment, count, daysAgo }: Traffic, now: Date): Execution[] {
  return Array.from({ length: count }, (_, index) => {
    const conversation = `${environment}-${version}-${String(index + 1).padStart(3, "0")}`;
    const days = daysAgo[0] + ((daysAgo[1] - daysAgo[0]) * (index + drawFor(conversation)("time"))) / count;
    return converse(version, environment, conversation, new Date(now.getTime() - days * DAY_MS));
  });
}

/** A conversation asks the same question whichever version answers it. */
export function converse(version: Version, environment: string, conversation: string, startedAt: Date): Execution {
  const draw = drawFor(conversation);
  const topic = pick(environment === "production" ? TOPICS : FORESEEN_TOPICS, draw("topic"));
  return {
    id: `sample-${conversation}`,
    agent: AGENT,
    version,
    environment,
    started_at: startedAt.toISOString(),
    conversation_id: conversation,
    conversation_ended: true,
    ...play(
      version,
      topic,
      pick(topic.questions, draw("question")),
      draw,
      draw("outage") < OUTAGE_RATE ? [] : sourcesOf(topic),
    ),
  };
}

/** Conversations of two turns. Most begin by ruling a document out, and the second answer is written without that in mind. */
export function generateDialogues(version: Version, count: number, now: Date): Execution[] {
  return Array.from({ length: count }, (_, index) => {
    const conversation = `development-${version}-${String(index + 1).padStart(3, "0")}`;
    const draw = drawFor(conversation);
    const topic = pick(FORESEEN_TOPICS, draw("topic"));
    const [[opening = "", followUp = opening], sources] = [topic.questions, sourcesOf(topic)];
    const first =
      draw("withdrawn") < 0.7
        ? play(
            version,
            topic,
            `Leave out ${sources[0]?.id}, which has been withdrawn. ${opening}`,
            draw,
            sources.slice(1),
          )
        : play(version, topic, opening, draw, sources);
    const startedAt = now.getTime() - 15 * DAY_MS + index * HOUR_MS;
    return [first, play(version, topic, followUp, draw, sources)].map((turn, at) => ({
      id: `sample-${conversation}-${at + 1}`,
      agent: AGENT,
      version,
      environment: "development",
      started_at: new Date(startedAt + at * 40_000).toISOString(),
      conversation_id: conversation,
      conversation_ended: at === 1,
      ...turn,
    }));
  }).flat();
}

/** An experiment's run, for which the library is always up. */
export function answerCase(version: Version, question: unknown): Partial<Execution> {
  const topic = TOPICS.find(({ questions }) => questions.some((known) => known === question));
  if (!topic) throw new Error(`The sample agent knows nothing about ${JSON.stringify(question)}.`);
  return play(version, topic, String(question), drawFor(`${version}:${question}`), sourcesOf(topic));
}

/** The search finds no `sources` when the library is down. */
function play(version: Version, topic: Topic, question: string, draw: Draw, sources: Source[]): Partial<Execution> {
  const habits = HABITS[version];
  const isOutage = sources.length === 0;
  const isFromMemory = draw("memory") < habits.memoryRate;
  const depth = draw("skim") < habits.skimRate ? 1 + Math.floor(draw("depth") * 2) : undefined;
  const read = isFromMemory ? [] : sources.slice(0, depth);

  const claims = isFromMemory ? [`${topic.invention}.`] : read.map(({ id, excerpt }) => `${excerpt} [${id}].`);
  if (!isOutage && !habits.checksCitations && !FORESEEN_TOPICS.includes(topic)) {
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
