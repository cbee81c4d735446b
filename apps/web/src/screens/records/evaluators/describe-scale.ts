import { describeRange, type Measure } from "@crivo/core/evaluators/measure";

/** The measure's values and which end is good, such as "1 to 5, higher is better". */
export function describeScale(measure: Measure): string {
  if (measure.type === "boolean") return `${describeRange(measure)}, ${measure.better === "higher"} is good`;
  if (measure.type === "label") return `${measure.labels.join(" < ")}, worst first`;
  return `${measure.min} to ${measure.max}, ${measure.better} is better`;
}
