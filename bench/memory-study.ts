// The memory study with real models, on the shortest pairs of LLMBar's Natural set. Both servers speak OpenAI's API.
//   node bench/memory-study.ts FILE CHAT_URL CHAT_MODEL EMBEDDING_URL EMBEDDING_MODEL [PAIRS]
// FILE has a JSON object on each line, with `id`, `input`, `output_1`, `output_2` and `gold` (1 or 2).
import { readFileSync } from "node:fs";
import { describeMeasureStudy } from "../apps/cli/src/study/describe-study.ts";
import { print, printAside } from "../apps/cli/src/terminal/print.ts";
import { judgeDefinitionSchema } from "../packages/core/src/evaluators/definition.ts";
import type { Measure } from "../packages/core/src/evaluators/measure.ts";
import { type Execution, executionSchema } from "../packages/core/src/executions/execution.ts";
import { makeEpisode } from "../packages/core/src/memory/make-episode.ts";
import { memorySettingsSchema } from "../packages/core/src/memory/memory.ts";
import { providerSettingsSchema } from "../packages/core/src/providers/provider.ts";
import { distilGuidelines } from "../packages/judges/src/memory/distil.ts";
import { embedEpisodes } from "../packages/judges/src/memory/embed-episodes.ts";
import { createJudgeClient } from "../packages/judges/src/providers/create-judge-client.ts";
import { crossValidate, planStudy } from "../packages/judges/src/study/cross-validate.ts";
import type { JudgeClient, ModelCall, Question } from "../packages/judges/src/types.ts";

type Pair = { id: number; input: string; output_1: string; output_2: string; gold: 1 | 2 };

const ATTEMPTS = 5;

const [file, chatUrl, chatModel, embeddingUrl, embeddingModel, count = "16"] = process.argv.slice(2);
if (!file || !chatUrl || !chatModel || !embeddingUrl || !embeddingModel)
  throw new Error("Give FILE CHAT_URL CHAT_MODEL EMBEDDING_URL EMBEDDING_MODEL [PAIRS]");

function connect(base_url: string): JudgeClient {
  const settings = providerSettingsSchema.parse({ type: "openai", base_url, timeout_seconds: 900 });
  return createJudgeClient({ settings, apiKey: null, fetch });
}

async function answerOf<Value>(call: (attempt: number) => Promise<ModelCall<Value>>): Promise<Value> {
  for (let attempt = 1; ; attempt++) {
    const { outcome } = await call(attempt);
    if (outcome.kind === "answer") return outcome.value;
    if (attempt === ATTEMPTS) throw new Error(outcome.message);
    printAside(`Trying again: ${outcome.message}`);
  }
}

const MOST = { string: { maxLength: 160 }, array: { maxItems: 2 } };

/** A very small model never ends its list of guidelines, unless the reply's schema makes it. */
function keptShort<Value>(question: Question<Value>): Question<Value> {
  const schema = JSON.parse(JSON.stringify(question.format.schema), (_, part) =>
    part?.type in MOST ? { ...part, ...MOST[part.type as keyof typeof MOST] } : part,
  );
  return { ...question, format: { ...question.format, schema } };
}

const chat = connect(chatUrl);
const embedder = connect(embeddingUrl);
const embedding = { provider: "embedder", model: embeddingModel };
const settings = memorySettingsSchema.parse({ embedding, k: 3 });
const measure = { name: "follows", type: "boolean" };
const definition = judgeDefinitionSchema.parse({
  task: "Does the answer follow the instruction correctly?",
  provider: "chat",
  model: chatModel,
  parameters: { temperature: 0, max_output_tokens: 150 },
  prompt: "Instruction: {{ input }}\nAnswer: {{ output }}",
  measures: [measure],
});

const lengthOf = ({ input, output_1, output_2 }: Pair): number => (input + output_1 + output_2).length;
const pairs = readFileSync(file, "utf8")
  .trim()
  .split("\n")
  .map((line): Pair => JSON.parse(line))
  .sort((a, b) => lengthOf(a) - lengthOf(b))
  .slice(0, Number(count));

// One output of each pair, the preferred and the other in turn, so that a constant answer has an error of 0.5.
const executions = new Map<string, Execution>();
const labelled = pairs.map((pair, index) => {
  const value = index % 2 === 0;
  const output = value === (pair.gold === 1) ? pair.output_1 : pair.output_2;
  const execution = executionSchema.parse({ id: `pair-${pair.id}`, agent: "llmbar", input: pair.input, output });
  executions.set(execution.id, execution);
  const label = { label_id: execution.id, measure: definition.measures[0] as Measure, value, rationale: null };
  // Any score will do: the study marks each episode by what the judge says of it without memory.
  return makeEpisode({ ...label, execution, judge_value: value }, settings);
});
const episodes = await embedEpisodes(labelled, (texts) => answerOf(() => embedder.embed(embedding, texts)));

const results = await crossValidate(planStudy(definition, { settings, guidelines: [], episodes }), {
  lanes: 1,
  async distil(fold, distillation) {
    // Without some chance, a reply that can't be used would come again.
    const model = (seed: number) => ({
      model: chatModel,
      parameters: { temperature: 0.5, seed, max_output_tokens: 300 },
    });
    const found = await distilGuidelines(distillation, (question) =>
      answerOf((seed) => chat.ask(model(seed), keptShort(question))),
    );
    printAside(`Fold ${fold}: ${JSON.stringify(found.map(({ text }) => text))}`);
    return found;
  },
  async judge({ arm, subject, render }) {
    const [{ execution_id, value }] = subject.episodes;
    const rendered = render(executions.get(execution_id) as Execution);
    if (!rendered.ok) throw new Error(rendered.message);
    const { outcome, latencyMs } = await chat.call(definition, rendered.prompt.messages);
    const scores = outcome.kind === "verdict" ? outcome.verdict.scores : null;
    const said = outcome.kind === "verdict" ? outcome.verdict.scores[measure.name] : outcome.code;
    printAside(`${arm} ${execution_id}: labelled ${value}, judged ${said}, in ${latencyMs} ms`);
    return scores;
  },
});
print(`${chatModel}, with ${embeddingModel}`, ...results.flatMap(describeMeasureStudy));
