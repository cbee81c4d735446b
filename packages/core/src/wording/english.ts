/** A parameter that is itself a phrase. It has been put into words by the time that an entry sees it. */
export type Words = string & { readonly worded: true };

export function countOf(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? singular : plural}`;
}

export function formatShare(share: number): string {
  return `${Number((share * 100).toPrecision(3))}%`;
}

export function formatPoints(share: number): string {
  const points = Number((share * 100).toFixed(1));
  return `${points > 0 ? "+" : ""}${points}`;
}
