import { textUpTo } from "@crivo/core/values/text";
import { z } from "zod";

export type ImportProgress = { done: number; total: number };

/** A file as it arrives. `signal` aborts when its sender has gone. */
export type Upload = {
  bytes: AsyncIterable<Uint8Array>;
  signal: AbortSignal;
  /** First called once the whole file has been read and found sound. */
  onProgress(progress: ImportProgress): void;
};

/** The input of a use case that takes a file as the request's body. */
export const uploadFields = {
  upload: z.custom<Upload>((value) => value instanceof Object && "bytes" in value),
  file_name: textUpTo(1000).default("").describe("Its extension tells the format. Without one, the content does."),
};
