/** A parameter that is itself a phrase. It has been put into words by the time that an entry sees it. */
export type Words = string & { readonly worded: true };

export function countOf(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? singular : plural}`;
}

export function formatShare(share: number): string {
  return `${Number((share * 100).toPrecision(3))}%`;
}

/** An estimated chance, which is never quite impossible or certain. */
export function formatChance(chance: number): string {
  if (chance < 0.001) return "under 0.1%";
  if (chance > 0.999) return "over 99.9%";
  return `${Number((chance * 100).toFixed(chance < 0.1 || chance > 0.99 ? 1 : 0))}%`;
}

export function formatPoints(share: number): string {
  const points = Number((share * 100).toFixed(1));
  return `${points > 0 ? "+" : ""}${points}`;
}
