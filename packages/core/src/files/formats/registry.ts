import type { FileRecord, Layout, RecordKind } from "../layout.ts";
import type { OpenFile } from "../open-file.ts";

type Reader = (file: OpenFile) => AsyncIterable<FileRecord>;
type FileFormat = { recognises(file: OpenFile): boolean; gives: Partial<Record<RecordKind, Reader>> };

const FORMATS: readonly FileFormat[] = [];

/** How to read another tool's file as the layout's kind of record. */
export function findReader(file: OpenFile, { kind }: Layout): Reader | undefined {
  return kind && FORMATS.find((format) => format.recognises(file))?.gives[kind];
}
