import type { CellType, FileRecord, RecordKind } from "../layout.ts";
import type { OpenFile } from "../open-file.ts";
import type { Row } from "./row.ts";
import type { Translation } from "./translation.ts";

/** What a file's format is told by. */
export type Sample = {
  file: OpenFile;
  /** The keys near the start of a JSON object, with those one level down as `results.version`. */
  outline: ReadonlySet<string>;
  /** The first record, or a CSV's header with empty cells. */
  row: Row;
  kind: RecordKind;
};

/** A recognised file. `headings` are a CSV's, and `columns` say which of its cells are more than text. */
export type Source = {
  file: OpenFile;
  translation: Translation;
  outline: Sample["outline"];
  headings?: readonly string[];
  columns?: Readonly<Record<string, CellType>>;
};

export type Reader = (source: Source) => AsyncIterable<FileRecord>;

/** Another tool's file, and what can be made of it. */
export type FileFormat = {
  /** As people call it, such as "LangSmith runs". */
  name: string;
  recognises(sample: Sample): boolean;
  columns?: Source["columns"];
  gives: Partial<Record<RecordKind, Reader>>;
};
