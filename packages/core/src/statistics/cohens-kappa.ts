import { sum } from "./sum.ts";
import { type Estimate, Z } from "./wilson.ts";

/** A square table of counts: one rater's categories down, the other's across. */
export type CountTable = readonly (readonly number[])[];

/** `quadratic` is for ordered categories: a disagreement weighs the square of its distance. */
export type Weighting = "none" | "quadratic";

/**
 * Cohen's kappa. Null where it is undefined: with no items, or when both raters always gave the same one category.
 * The interval is Fleiss, Cohen and Everitt's, after spreading z² imaginary items over the categories in use, as
 * Agresti and Coull do for a rate. Without them, a few items that all agree would seem to prove a perfect rater.
 */
export function kappaOfTable(table: CountTable, weighting: Weighting): Estimate | null {
  const isUsed = table.map((row, place) => sum(row) + sum(table.map((other) => other[place] ?? 0)) > 0);
  const used = isUsed.filter(Boolean).length;
  if (used < 2) return null;
  const padded = table.map((row, i) => row.map((count, j) => count + (isUsed[i] && isUsed[j] ? (Z / used) ** 2 : 0)));
  const estimate = measure(table, weighting).kappa;
  const { kappa, standardError } = measure(padded, weighting);
  return {
    estimate,
    low: Math.min(estimate, Math.max(-1, kappa - Z * standardError)),
    high: Math.max(estimate, Math.min(1, kappa + Z * standardError)),
  };
}

function measure(table: CountTable, weighting: Weighting): { kappa: number; standardError: number } {
  const distance = (i: number, j: number): number => (weighting === "none" ? Number(i !== j) : (i - j) ** 2);
  const overCells = (term: (count: number, i: number, j: number) => number): number =>
    sum(table.map((row, i) => sum(row.map((count, j) => term(count, i, j)))));
  const rows = table.map(sum);
  const columns = table.map((_, j) => sum(table.map((row) => row[j] ?? 0)));
  const n = sum(rows);

  // Whole numbers until the last step, so that a kappa of exactly 0.6 meets a limit of 0.6.
  const observed = n * overCells((count, i, j) => count * distance(i, j));
  const byChance = overCells((_, i, j) => (rows[i] ?? 0) * (columns[j] ?? 0) * distance(i, j));
  const kappa = (byChance - observed) / byChance;

  const ofRow = table.map((_, i) => sum(columns.map((count, j) => count * distance(i, j))) / n);
  const ofColumn = table.map((_, j) => sum(rows.map((count, i) => count * distance(i, j))) / n);
  const influence = (i: number, j: number): number =>
    (distance(i, j) - (1 - kappa) * ((ofRow[i] ?? 0) + (ofColumn[j] ?? 0))) / (byChance / n ** 2);
  const mean = overCells((count, i, j) => count * influence(i, j)) / n;
  return { kappa, standardError: Math.sqrt(overCells((count, i, j) => count * (influence(i, j) - mean) ** 2)) / n };
}
