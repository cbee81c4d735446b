import type { Execution } from "@crivo/core/executions/execution";
import { readTrajectory } from "@crivo/core/executions/read-trajectory";
import { hidesCalls } from "@crivo/core/executions/trajectory-gap";
import { lacksContent } from "@crivo/core/files/read-executions";
import { type Phrase, phrase } from "@crivo/core/wording/phrase";
import { reasonPhrase } from "@crivo/core/wording/reason-phrase";

type Describe = (count: number) => Phrase;

/** Executions that are sound, and in which Crivo finds less than their sender may think. They are stored, not in silence. */
export class ImportDoubts {
  readonly #found = new Map<string, { count: number; describe: Describe }>();

  note(execution: Execution): void {
    const { id } = execution;
    if (lacksContent(execution)) this.#add("content", (count) => phrase("import.no_content", { count, id }));
    const gap = execution.messages && readTrajectory(execution).gaps.find(hidesCalls);
    if (gap)
      this.#add("calls", (count) => phrase("import.unknown_calls", { count, id, why: reasonPhrase(gap.reason) }));
  }

  describe(): Phrase[] {
    return [...this.#found.values()].map(({ count, describe }) => describe(count));
  }

  /** The first execution of each kind is the example. */
  #add(kind: string, own: Describe): void {
    const { count = 0, describe = own } = this.#found.get(kind) ?? {};
    this.#found.set(kind, { count: count + 1, describe });
  }
}
