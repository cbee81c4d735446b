import { mappingSchema, readingSchema } from "@crivo/core/files/reading";
import { addIssue } from "@crivo/core/values/issues";
import { tryParseJson } from "@crivo/core/values/json";
import { textUpTo } from "@crivo/core/values/text";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";

export type ImportProgress = { done: number; total: number };

/** A file as it arrives. `signal` aborts when its sender has gone. */
export type Upload = {
  bytes: AsyncIterable<Uint8Array>;
  signal: AbortSignal;
  /** First called once the whole file has been read and found sound. */
  onProgress(progress: ImportProgress): void;
};

/** JSON as text, since the file takes the body. */
const mapSchema = textUpTo(8000)
  .transform((text, context) => {
    const map = mappingSchema.safeParse(tryParseJson(text));
    if (!map.success) addIssue(context, [], phrase("map.not_object"));
    return map.data;
  })
  .describe('The column or path that holds each field, as JSON: `{"input": "Question", "output": "reply.text"}`.');

/** The input of a use case that takes a file as the request's body. */
export const uploadFields = {
  upload: z.custom<Upload>((value) => value instanceof Object && "bytes" in value),
  file_name: textUpTo(1000).default("").describe("Its extension tells the format. Without one, the content does."),
  ...readingSchema.shape,
  map: mapSchema.optional(),
};
