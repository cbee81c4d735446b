import { hash } from "node:crypto";
import { z } from "zod";
import { measureNameSchema, scoreSchema } from "../evaluators/measure.ts";
import { digestOf } from "../values/digest.ts";
import { nameSchema, textUpTo } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";

export const MIN_LABELS = 10;
export const ADVISED_LABELS = 50;
export const MAX_GUIDELINE_CHARS = 500;

const embeddingSettingsSchema = z.strictObject({
  provider: nameSchema,
  model: nameSchema,
  dimensions: z.int().min(1).max(8192).optional().describe("Asked of the model. Left out, its own length."),
});
export type EmbeddingSettings = z.output<typeof embeddingSettingsSchema>;

export const memorySettingsSchema = z.strictObject({
  k: z.int().min(1).max(20).default(5).describe("How many labelled cases a judgment sees."),
  max_guidelines: z.int().min(1).max(200).default(50).describe("How many guidelines the memory keeps."),
  guidelines_sent: z.int().min(1).max(200).default(20).describe("How many of them a judgment sees."),
  max_text_chars: z
    .int()
    .min(100)
    .max(20_000)
    .default(1500)
    .describe("The most that is kept of a case's input, of its output and of a rationale."),
  embedding: embeddingSettingsSchema.nullable().default(null).describe("Null ranks cases by their words."),
});
export type MemorySettings = z.output<typeof memorySettingsSchema>;

export const guidelineTextSchema = textUpTo(MAX_GUIDELINE_CHARS).trim().min(1, hint("issue.empty"));

export const guidelineSchema = z.object({
  id: z.string(),
  measure: measureNameSchema,
  text: guidelineTextSchema,
  source_label_ids: z.array(z.string()),
  edited: z.boolean().describe("Whether a person rewrote it."),
});
export type Guideline = z.output<typeof guidelineSchema>;

/** One gold label with its case. Its label's id is its own. */
export const episodeSchema = z.object({
  label_id: z.string(),
  execution_id: z.string().describe("The id that the sender gave it."),
  sibling_keys: z.array(z.string()).describe("Executions that share one are trials of the same case."),
  measure: measureNameSchema,
  value: scoreSchema,
  rationale: z.string().nullable(),
  judge_value: scoreSchema.nullable().describe("Null if the judge had given no score."),
  judge_was_wrong: z.boolean().nullable(),
  /** Both are null once erased, and such an episode is never recalled. */
  input: z.string().nullable(),
  output: z.string().nullable(),
});
export type Episode = z.output<typeof episodeSchema> & { vector: Float32Array | null };

export type Memory = { settings: MemorySettings; guidelines: Guideline[]; episodes: Episode[] };

/** What one judgment saw of a memory. */
export const recollectionSchema = z.object({
  method: z.enum(["embedding", "lexical"]),
  guideline_ids: z.array(z.string()),
  label_ids: z.array(z.string()).describe("The episodes, nearest first."),
});
export type Recollection = z.output<typeof recollectionSchema>;

export function vectorToBytes(vector: Float32Array): Uint8Array<ArrayBuffer> {
  return new Uint8Array(vector.slice().buffer);
}

export function vectorFromBytes(bytes: Uint8Array): Float32Array {
  return new Float32Array(new Uint8Array(bytes).buffer);
}

/** Neither this nor any prompt depends on the order of the lists. */
export function digestMemory({ settings, guidelines, episodes }: Memory): string {
  const ofEpisode = ({ vector, ...episode }: Episode): string =>
    digestOf({ ...episode, vector: vector && hash("sha256", vectorToBytes(vector)) });
  const ofGuideline = (guideline: Guideline): string =>
    digestOf({ ...guideline, source_label_ids: guideline.source_label_ids.toSorted() });
  return digestOf({
    settings,
    guidelines: guidelines.map(ofGuideline).sort(),
    episodes: episodes.map(ofEpisode).sort(),
  });
}
