import type { Execution } from "../executions/execution.ts";
import { type Preview, previewFile } from "./preview-file.ts";
import { type ExecutionDefaults, executionLayout, readExecutions } from "./read-executions.ts";
import { forPreview, type Reading, withReading } from "./reading.ts";

export function previewExecutions(
  source: AsyncIterable<Uint8Array>,
  fileName: string,
  defaults: ExecutionDefaults,
  reading: Reading,
): Promise<Preview<Execution>> {
  const layout = withReading(executionLayout(defaults), forPreview(reading));
  return previewFile(source, fileName, layout, (bytes) =>
    readExecutions(bytes, fileName, defaults, forPreview(reading)),
  );
}
