import { digestOf } from "../values/digest.ts";
import type { Episode, Guideline, Memory } from "./memory.ts";

export type NewGuideline = Pick<Guideline, "measure" | "text" | "source_label_ids">;

/** Sources are pruned, so a guideline goes with its last one however many removals that takes. */
export function withoutLabels(memory: Memory, labelIds: Iterable<string>): Memory {
  const gone = new Set(labelIds);
  const guidelines = memory.guidelines
    .map((one) => ({ ...one, source_label_ids: one.source_label_ids.filter((id) => !gone.has(id)) }))
    .filter(({ source_label_ids }) => source_label_ids.length > 0);
  return { ...memory, guidelines, episodes: memory.episodes.filter(({ label_id }) => !gone.has(label_id)) };
}

/** A new label of an execution and measure replaces the old one, and what rested on that alone. */
export function withEpisodes(memory: Memory, episodes: readonly Episode[]): Memory {
  const keyOf = ({ execution_id, measure }: Episode): string => `${measure} ${execution_id}`;
  const added = new Map(episodes.map((episode) => [keyOf(episode), episode]));
  const replaced = memory.episodes.filter((old) => (added.get(keyOf(old)) ?? old).label_id !== old.label_id);
  const kept = withoutLabels(
    memory,
    replaced.map(({ label_id }) => label_id),
  );
  const known = new Set(kept.episodes.map(keyOf));
  return { ...kept, episodes: [...kept.episodes, ...[...added.values()].filter((one) => !known.has(keyOf(one)))] };
}

/** A guideline that is already there, whatever its case, spacing or final stop, only gains sources. */
export function mergeGuidelines(known: readonly Guideline[], found: readonly NewGuideline[], cap: number): Guideline[] {
  const byId = new Map(known.map((guideline) => [guideline.id, guideline]));
  const idByWording = new Map(known.map((guideline) => [idOf(guideline), guideline.id]));
  for (const one of found) {
    // An edited guideline keeps the id of its first wording, so that wording can't come back beside it.
    const id = idByWording.get(idOf(one)) ?? idOf(one);
    const same = byId.get(id) ?? { id, measure: one.measure, text: one.text, edited: false, source_label_ids: [] };
    const source_label_ids = [...new Set([...same.source_label_ids, ...one.source_label_ids])].sort();
    byId.set(id, { ...same, source_label_ids });
  }
  return [...byId.values()].sort(byStanding).slice(0, cap);
}

/** Those that a person wrote come first, then those that more labels support. */
export function byStanding(a: Guideline, b: Guideline): number {
  return (
    Number(b.edited) - Number(a.edited) ||
    b.source_label_ids.length - a.source_label_ids.length ||
    (a.id < b.id ? -1 : 1)
  );
}

function idOf({ measure, text }: NewGuideline): string {
  const wording = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[.!。]$/, "");
  return digestOf([measure, wording]).slice(0, 16);
}
