import { humanize } from "../format.ts";
import type { Option } from "./controls.tsx";

/** Options for Crivo's own codes, in words. */
export function codeOptions(codes: readonly string[]): Option[] {
  return codes.map((value) => ({ value, label: humanize(value) }));
}

/** Options from a map of values to their labels. */
export function optionsOf(labels: Record<string, string>): Option[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}
