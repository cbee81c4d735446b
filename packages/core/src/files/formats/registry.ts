import { phrase } from "../../wording/phrase.ts";
import { UnreadableFileError } from "../decode-text.ts";
import type { FileRecord, Layout, RecordKind } from "../layout.ts";
import type { OpenFile } from "../open-file.ts";
import { DEEPEVAL_GOLDENS } from "./deepeval.ts";
import type { FileFormat } from "./format.ts";
import { INSPECT_LOG } from "./inspect.ts";
import { LANGFUSE_ITEMS } from "./langfuse-items.ts";
import { LANGFUSE_SCORES } from "./langfuse-scores.ts";
import { LANGFUSE_OBSERVATIONS, LANGFUSE_TRACES } from "./langfuse-traces.ts";
import { LANGSMITH_EXAMPLES } from "./langsmith-examples.ts";
import { LANGSMITH_FEEDBACK } from "./langsmith-feedback.ts";
import { LANGSMITH_RUNS } from "./langsmith-runs.ts";
import { OPENAI_ITEMS, OPENAI_RESPONSES } from "./openai-responses.ts";
import { PROMPTFOO_RESULTS, PROMPTFOO_TESTS } from "./promptfoo.ts";
import { takeSamples } from "./take-samples.ts";
import type { Translation } from "./translation.ts";

/** The first that recognises a file reads it. */
const FORMATS: readonly FileFormat[] = [
  INSPECT_LOG,
  PROMPTFOO_RESULTS,
  PROMPTFOO_TESTS,
  LANGSMITH_FEEDBACK,
  LANGSMITH_RUNS,
  LANGFUSE_SCORES,
  LANGFUSE_OBSERVATIONS,
  LANGFUSE_ITEMS,
  LANGFUSE_TRACES,
  LANGSMITH_EXAMPLES,
  DEEPEVAL_GOLDENS,
  OPENAI_RESPONSES,
  OPENAI_ITEMS,
];

/** A record with one of these was written for Crivo, whatever else it has. */
const OWN_KEYS = ["agent", "user_goal", "execution_id", "case_id"];

/** The records of another tool's file, as the layout's kind. Undefined for a file of no known format. */
export async function translate(
  file: OpenFile,
  { kind }: Layout,
  translation: Translation,
): Promise<AsyncIterable<FileRecord> | undefined> {
  if (!kind) return undefined;
  const formats = [...(translation.options.formats ?? []), ...FORMATS];
  for await (const { headings, ...sample } of takeSamples(file, kind)) {
    if (sample.row.hasAny(...OWN_KEYS) || OWN_KEYS.some((key) => sample.outline.has(key))) return undefined;
    const format = formats.find((one) => one.recognises(sample));
    if (!format) continue;
    const { name, gives, columns } = format;
    const read = gives[kind];
    if (!read) {
      const kinds = Object.keys(gives) as RecordKind[];
      throw new UnreadableFileError(phrase("format.other_kind", { format: name, wanted: kind, kinds }));
    }
    translation.formats.add(name);
    return read({ file, translation, outline: sample.outline, headings, columns });
  }
  return undefined;
}
