import type { Measure, Score } from "@crivo/core/evaluators/measure";

export type Choice = { digit: string; value: Score; label: string };

/** A measure's values, each with the digit that chooses it. Undefined where digits can't cover them. */
export function choicesOf(measure: Measure): Choice[] | undefined {
  switch (measure.type) {
    case "boolean":
      return [
        { digit: "1", value: true, label: "Yes" },
        { digit: "2", value: false, label: "No" },
      ];
    case "label":
      if (measure.labels.length > 9) return undefined;
      return measure.labels.map((label, index) => ({ digit: String(index + 1), value: label, label }));
    case "integer":
      if (measure.min < 0 || measure.max > 9) return undefined;
      return Array.from({ length: measure.max - measure.min + 1 }, (_, index) => {
        const value = measure.min + index;
        return { digit: String(value), value, label: String(value) };
      });
    case "number":
      return undefined;
  }
}
