import { digestOf } from "../../values/digest.ts";
import { issueAt } from "../../values/issues.ts";
import { phrase } from "../../wording/phrase.ts";
import { UnreadableFileError } from "../decode-text.ts";
import type { FileRecord } from "../layout.ts";
import type { FileFormat, Reader, Sample, Source } from "./format.ts";
import { asRun, toName } from "./graded-runs.ts";
import { isTestTable, toTest } from "./promptfoo-csv.ts";
import { readAssertions, readResult, readTestInput, testToCase } from "./promptfoo-result.ts";
import { attempt, held, readDocument, readRows } from "./read-rows.ts";
import { type Row, RowError } from "./row.ts";

type Placed = { row: Row; line: number };
type Result = Placed & { caseId: string };
/** One provider with one prompt, as promptfoo's table shows them. Each is a version. */
type Column = { provider: string; prompt: string; version: string; results: Result[] };

const isDocument = (outline: Sample["outline"]): boolean =>
  outline.has("results.results") || outline.has("results.prompts") || (outline.has("evalId") && outline.has("results"));

/** Rows can't be given as they come: a case's id and its trials depend on the others. */
function readWhole(translate: (rows: Placed[], source: Source) => Iterable<FileRecord>, needs: string): Reader {
  return async function* (source) {
    const rows: Placed[] = [];
    if (isDocument(source.outline)) {
      for (const row of (await readDocument(source)).row("results").rows("results")) rows.push({ row, line: 1 });
    } else {
      yield* readRows(held(source), (given, line) => {
        const row = source.headings && needs === "vars" && !given.has("vars") ? toTest(given) : given;
        if (!row.has(needs)) throw new RowError(issueAt(needs, "format.missing"));
        rows.push({ row, line });
      });
    }
    // Lines are written as calls end.
    const order = ({ row }: Placed): number => Number(row.get("test_idx") ?? 0);
    yield* translate(
      rows.toSorted((a, b) => order(a) - order(b)),
      source,
    );
  };
}

/** A test has no id, and its place changes as tests are added. So it is known by its description, else by its content. */
function nameTests(tests: readonly Row[]): string[] {
  const digest = (value: unknown): string => digestOf(value ?? null).slice(0, 12);
  const named = tests.map((test) => {
    const [given, asked] = [toName(test.text("description") ?? ""), digest(readTestInput(test))];
    const whole = digest([asked, readAssertions(test)]);
    return { whole, names: [given || `test-${asked}`, `${given || "test"}-${asked}`, `${given || "test"}-${whole}`] };
  });
  const owners = new Map<string, Set<string>>();
  for (const { whole, names } of named) {
    for (const name of names) owners.set(name, (owners.get(name) ?? new Set<string>()).add(whole));
  }
  return named.map(({ names }) => names.find((name) => owners.get(name)?.size === 1) as string);
}

const testOf = (row: Row): Row => (row.has("test_case") ? row.row("test_case") : row);

function withCaseIds(rows: Placed[]): Result[] {
  const ids = nameTests(rows.map(({ row }) => testOf(row)));
  return rows.map((placed, index) => ({ ...placed, caseId: ids[index] as string }));
}

function findColumns(rows: Placed[]): Column[] {
  const groups = Map.groupBy(withCaseIds(rows), ({ row }) => {
    const provider = row.row("provider");
    const index = String(row.get("prompt_idx")).padStart(6, "0");
    return JSON.stringify([index, provider.get("id"), provider.get("label"), row.get("prompt_id")]);
  });
  const versions = new Set<string>();
  return [...groups.keys()].sort().map((key, index) => {
    const results = groups.get(key) ?? [];
    const { row } = results[0] as Result;
    const provider = toName(row.row("provider").text("label", "id") ?? "provider");
    const prompt = row.row("prompt").text("label") ?? "";
    const name = `${provider}@${(row.text("prompt_id") ?? digestOf(prompt)).slice(0, 8)}`;
    const version = versions.has(name) ? `${name}-${index + 1}` : name;
    versions.add(name);
    return { provider, prompt, version, results };
  });
}

function chooseColumn(columns: Column[], wanted: string | undefined): Column[] {
  const chosen = columns.filter(
    ({ provider, prompt }, index) => wanted === undefined || [String(index + 1), provider, prompt].includes(wanted),
  );
  if (chosen.length === 1 || columns.length === 0) return chosen;
  const choices = columns.map(({ provider, prompt }, at) => `#${at + 1} ${provider}, "${toName(prompt).slice(0, 40)}"`);
  throw new UnreadableFileError(phrase("format.which_column", { choices: choices.slice(0, 20) }));
}

function* toRecords({ version, results }: Column, { translation }: Source, isRun: boolean): Generator<FileRecord> {
  const trials = new Map<string, number>();
  for (const { row, line, caseId } of results) {
    const trial = (trials.get(caseId) ?? 0) + 1;
    trials.set(caseId, trial);
    yield* attempt(line, () => {
      const { fields, error } = readResult(row);
      if (fields.passed === undefined && isRun) translation.note(error === undefined ? "unchecked" : "errored");
      const execution = {
        id: row.text("id") ?? `promptfoo-${digestOf(row.fields).slice(0, 32)}`,
        agent: translation.options.agent ?? "promptfoo",
        version: translation.options.version ?? version,
        case_id: caseId,
        trial,
        ...fields,
      };
      return isRun ? asRun("promptfoo", execution, error) : execution;
    });
  }
}

function* toCases(rows: Placed[]): Generator<FileRecord> {
  for (const [id, [first]] of Map.groupBy(withCaseIds(rows), ({ caseId }) => caseId)) {
    if (first) yield* attempt(first.line, () => testToCase(id, testOf(first.row), first.row.row("prompt").text("raw")));
  }
}

export const PROMPTFOO_RESULTS: FileFormat = {
  name: "promptfoo results",
  recognises: ({ outline, row }) => isDocument(outline) || row.has("test_idx", "prompt_idx", "success"),
  gives: {
    executions: readWhole(function* (rows, source) {
      const columns = findColumns(rows);
      if (columns.length > 1 && source.translation.options.version !== undefined)
        throw new UnreadableFileError(phrase("format.many_versions", { count: columns.length }));
      for (const column of columns) yield* toRecords(column, source, false);
    }, "success"),
    runs: readWhole(function* (rows, source) {
      for (const column of chooseColumn(findColumns(rows), source.translation.options.column))
        yield* toRecords(column, source, true);
    }, "success"),
    cases: readWhole(toCases, "success"),
  },
};

export const PROMPTFOO_TESTS: FileFormat = {
  name: "promptfoo tests",
  recognises: ({ row, kind }) => isTestTable(row) || (row.has("vars") && (kind === "cases" || row.has("assert"))),
  gives: { cases: readWhole(toCases, "vars") },
};
