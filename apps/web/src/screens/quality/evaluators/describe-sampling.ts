import type { SamplingSettings } from "@crivo/core/sampling/settings";
import { formatShare } from "@crivo/core/values/numbers";
import { countOf } from "@crivo/core/values/text";

/** The rule in a few words, and a note of what narrows or overrides it. */
export function describeSampling(settings: SamplingSettings): { rule: string; note: string } {
  const { rate, always, only, only_environments, only_metadata, agents, environments } = settings;
  const overrides = Object.keys(agents).length + Object.keys(environments).length;
  const notes = [
    only && `only ${only.join(", ")}`,
    only_environments && `only in ${only_environments.join(", ")}`,
    only_metadata && "filtered by metadata",
    overrides > 0 && countOf(overrides, "override"),
  ];
  return {
    rule: formatShare(rate) + (always.length ? ` + every ${always.join(", ")}` : ""),
    note: notes.filter(Boolean).join(" · "),
  };
}
