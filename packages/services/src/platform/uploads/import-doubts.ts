import type { Execution } from "@crivo/core/executions/execution";
import { readTrajectory } from "@crivo/core/executions/read-trajectory";
import { hidesCalls } from "@crivo/core/executions/trajectory-gap";
import { lacksContent } from "@crivo/core/files/read-executions";
import { countOf } from "@crivo/core/values/text";

/** Executions that are sound, and in which Crivo finds less than their sender may think. They are stored, not in silence. */
export class ImportDoubts {
  readonly #found = new Map<string, { count: number; first: string }>();

  note(execution: Execution): void {
    if (lacksContent(execution)) this.#add("No input, output, messages or tool calls", `"${execution.id}".`);
    const gap = execution.messages && readTrajectory(execution).gaps.find(hidesCalls);
    if (gap) this.#add("Tool calls are unknown", `"${execution.id}": ${gap.reason}`);
  }

  describe(): string[] {
    return [...this.#found].map(
      ([what, { count, first }]) => `${what} in ${countOf(count, "execution")}, first in ${first}`,
    );
  }

  #add(what: string, example: string): void {
    const { count = 0, first = example } = this.#found.get(what) ?? {};
    this.#found.set(what, { count: count + 1, first });
  }
}
