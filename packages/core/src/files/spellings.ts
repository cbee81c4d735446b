import type { Execution } from "../executions/execution.ts";
import { type Issue, issueAt } from "../values/issues.ts";

const FIELDS = ["agent", "version", "environment"] as const;
const MAX_NAMES = 10_000;

/** Names are exact, so a row typed as `Support` would go to an agent of its own, past the policies of `support`. */
export class Spellings {
  readonly #first = new Map<string, { text: string; line: number }>();

  /** Each file is held to its own spellings. */
  check(execution: Execution, fileIndex: number, line: number): Issue[] {
    return FIELDS.flatMap((field) => {
      const text = execution[field];
      if (text === undefined) return [];
      const key = `${fileIndex} ${field} ${text.normalize("NFKC").toLowerCase().replace(/\.$/, "")}`;
      const first = this.#first.get(key);
      if (!first && this.#first.size < MAX_NAMES) this.#first.set(key, { text, line });
      if (!first || first.text === text) return [];
      return issueAt(field, "record.spelled_twice", { text, other: first.text, line: first.line });
    });
  }
}
