/**
 * Fleiss' kappa: agreement among any number of raters, from each item's ratings. Items may have different raters and
 * different numbers of them; those with fewer than two say nothing and are left out. Null where it is undefined: with
 * no such items, or when every rating is the same.
 */
export function fleissKappa<T>(items: readonly (readonly T[])[]): number | null {
  const rated = items.filter((ratings) => ratings.length >= 2);
  const shares = new Map<T, number>();
  let observed = 0;
  for (const ratings of rated) {
    const raters = ratings.length;
    for (const [category, { length }] of Map.groupBy(ratings, (rating) => rating)) {
      observed += (length * (length - 1)) / (raters * (raters - 1));
      shares.set(category, (shares.get(category) ?? 0) + length / raters);
    }
  }
  if (shares.size < 2) return null;
  const byChance = [...shares.values()].reduce((total, share) => total + (share / rated.length) ** 2, 0);
  return (observed / rated.length - byChance) / (1 - byChance);
}
