import type { Criterion, ReleaseVerdict } from "@crivo/core/experiments/criterion";
import type { Estimate } from "@crivo/core/statistics/wilson";

export type Table = { headings: string[]; rows: string[][] };

/** A difference from -1 to 1 for each row of the table beside it. */
type Plot = (Estimate | null)[];

export type Section = { title: string; note?: string | undefined; table: Table; plot?: Plot };

/** What a result says, in the order in which to read it. Every format lays out this, and escapes every text in it. */
export type Document = {
  title: string;
  verdict?: ReleaseVerdict | undefined;
  lead: string[];
  criteria: Criterion[];
  warnings: string[];
  sections: Section[];
};

/** A section for a table that has rows. */
export function sectionsOf(title: string, table: Table, more: Pick<Section, "note" | "plot"> = {}): Section[] {
  return table.rows.length > 0 ? [{ title, table, ...more }] : [];
}
