import { type Preview, previewFile } from "../files/preview-file.ts";
import { forPreview, type Reading, withReading } from "../files/reading.ts";
import { LABEL_LAYOUT, type LabelDefaults, readLabels } from "./read-labels.ts";

export function previewLabels(
  source: AsyncIterable<Uint8Array>,
  fileName: string,
  defaults: LabelDefaults,
  reading: Reading,
): Promise<Preview> {
  return previewFile(source, fileName, withReading(LABEL_LAYOUT, forPreview(reading)), async function* (bytes) {
    for await (const read of readLabels(bytes, fileName, defaults, forPreview(reading)))
      yield read.ok ? { ...read, value: read.value.label } : read;
  });
}
