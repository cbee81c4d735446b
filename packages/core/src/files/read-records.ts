import { UnreadableFileError } from "./decode-text.ts";
import { translate } from "./formats/registry.ts";
import { Translation } from "./formats/translation.ts";
import { type FileRecord, invalidRecord, type Layout } from "./layout.ts";
import { openFile } from "./open-file.ts";
import { readPlain } from "./read-plain.ts";

/**
 * Streams a file's records, translated if another tool wrote them and the layout says what `kind` is wanted. An issue
 * is yielded in its record's stead, and reading goes on where it can, so that one pass names every issue.
 */
export async function* readRecords(
  bytes: AsyncIterable<Uint8Array>,
  fileName: string,
  layout: Layout,
): AsyncGenerator<FileRecord> {
  const file = await openFile(bytes, fileName);
  try {
    const { translation = new Translation() } = layout;
    yield* (await translate(file, layout, translation)) ?? readPlain(file, layout);
    yield* translation.endFile();
  } catch (error) {
    if (!(error instanceof UnreadableFileError)) throw error;
    yield invalidRecord(error.line, error.phrase);
  } finally {
    await file.close();
  }
}
