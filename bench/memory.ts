// Time and memory of recalling from a judge's memory, and the prompt's length, by the number of episodes.
//   node --expose-gc bench/memory.ts
import { judgeDefinitionSchema } from "../packages/core/src/evaluators/definition.ts";
import type { Measure } from "../packages/core/src/evaluators/measure.ts";
import type { Execution } from "../packages/core/src/executions/execution.ts";
import { mergeGuidelines } from "../packages/core/src/memory/change-memory.ts";
import { makeEpisode } from "../packages/core/src/memory/make-episode.ts";
import { memorySettingsSchema } from "../packages/core/src/memory/memory.ts";
import { indexMemory, type MemoryIndex } from "../packages/judges/src/memory/recall.ts";
import { renderWithMemory } from "../packages/judges/src/memory/render-with-memory.ts";

const SIZES = [100, 1000, 10_000, 100_000];
const [DIMENSIONS, VOCABULARY, QUERIES, WARM_UP] = [384, 30_000, 60, 10];
/** 5% of a judge's call of 200 ms. */
const LIMIT = { episodes: 10_000, medianMs: 10 };

const definition = judgeDefinitionSchema.parse({
  ...{ task: "Was the request solved?", provider: "main", model: "any", prompt: "{{ input }} {{ output }}" },
  measures: [{ name: "solved", type: "integer", min: 1, max: 5 }],
});

let seed = 1;
function random(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

/** Words by Zipf's law, as in real text: a few are in every case, which is what makes lexical ranking slow. */
const words = (count: number): string =>
  Array.from(
    { length: count },
    () =>
      `w${Math.floor(VOCABULARY ** random())
        .toString(36)
        .padStart(3, "0")}`,
  ).join(" ");
const makeRun = (id: string): Execution => ({ id, agent: "support", input: words(40), output: words(120) });
const makeVector = (): Float32Array => new Float32Array(DIMENSIONS).map(() => random() - 0.5);

function megabytesInUse(): number {
  if (!globalThis.gc) throw new Error("Run this with node --expose-gc.");
  // Buffers are freed one collection after their owners.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/** CPU time, so that other work on the machine matters less. */
async function timed<Result>(work: () => Result | Promise<Result>): Promise<{ result: Result; ms: number }> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { result, ms: (user + system) / 1000 };
}

/** Only the index outlives this, as in a worker. */
function buildIndex(count: number, method: string): Promise<{ result: MemoryIndex; ms: number }> {
  const embedding = method === "embedding" ? { provider: "main", model: "any" } : null;
  const settings = memorySettingsSchema.parse({ embedding });
  const episodes = Array.from({ length: count }, (_, index) => {
    const label = { label_id: `label-${index}`, value: 3, rationale: words(15), judge_value: index % 5 ? 3 : 4 };
    const episode = makeEpisode(
      { ...label, execution: makeRun(`run-${index}`), measure: definition.measures[0] as Measure },
      settings,
    );
    return { ...episode, vector: embedding && makeVector() };
  });
  const found = episodes
    .slice(0, 50)
    .map(({ label_id }) => ({ measure: "solved", text: words(20), source_label_ids: [label_id] }));
  return timed(() => indexMemory({ settings, episodes, guidelines: mergeGuidelines([], found, 50) }));
}

async function measure(count: number, method: string): Promise<void> {
  const before = megabytesInUse();
  const built = await buildIndex(count, method);
  const megabytes = megabytesInUse() - before;

  const recalls = [];
  for (let query = -WARM_UP; query < QUERIES; query++) {
    const [run, vector] = [makeRun("judged"), makeVector()];
    const recall = await timed(() => renderWithMemory(definition, run, built.result.recall(run, vector)));
    if (query >= 0) recalls.push(recall);
  }
  const times = recalls.map(({ ms }) => ms).sort((a, b) => a - b);
  const [median, p95] = [times[QUERIES / 2], times[Math.ceil(QUERIES * 0.95) - 1]] as [number, number];
  const lengths = recalls.map(({ result }) =>
    result.ok ? result.prompt.messages.reduce((sum, { content }) => sum + content.length, 0) : NaN,
  );
  console.log(
    `${method}, ${count} episodes: median ${median.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms, indexing ${built.ms.toFixed(0)} ms, ` +
      `${megabytes.toFixed(1)} MB, longest prompt ${Math.max(...lengths)} characters`,
  );
  if (count === LIMIT.episodes && median >= LIMIT.medianMs) process.exitCode = 1;
}

for (const method of ["embedding", "lexical"]) for (const count of SIZES) await measure(count, method);
