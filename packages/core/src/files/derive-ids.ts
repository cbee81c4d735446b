import { digestOf } from "../values/digest.ts";
import { issueAt } from "../values/issues.ts";
import { phrase } from "../wording/phrase.ts";
import { type FileRecord, invalidRecord, type OwnIds } from "./layout.ts";
import { SeenIds } from "./seen-ids.ts";

/**
 * For a file without ids. An id follows from content and never from position, so a file that is imported again, sorted
 * or with more rows, names the same records. Equal records are numbered, since dropping some would change every rate.
 */
export function deriveIds({ contentFields, identify, allowsEqual }: OwnIds): (record: FileRecord) => FileRecord {
  const seen = new SeenIds();
  const repeats = new Map<string, number>();
  return (record) => {
    if (!record.ok) return record;
    const { line } = record;
    const value = record.value as Record<string, unknown>;
    if (contentFields.every((field) => value[field] == null))
      return invalidRecord(line, phrase("record.no_id_or_content", { names: [...contentFields] }));
    const identity = identify(value);
    if (identity === undefined) return record;
    const digest = digestOf(identity);
    const id = `row-${digest.slice(0, 24)}`;
    const first = seen.add(id, digest, { fileIndex: 0, line });
    if (!first) return { ...record, hasDerivedId: true, value: { id, ...value } };
    if (!allowsEqual) return { ok: false, line, issues: [issueAt("", "record.asks_the_same", { line: first.line })] };
    repeats.set(id, (repeats.get(id) ?? 1) + 1);
    return { ...record, hasDerivedId: true, value: { id: `${id}-${repeats.get(id)}`, ...value } };
  };
}
