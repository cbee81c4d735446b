import { z } from "zod";
import { compareScores } from "../calibration/categories.ts";
import { type Measure, type Score, storedScoreSchema } from "../evaluators/measure.ts";
import { estimateSchema, wilson } from "../statistics/wilson.ts";

export const cellStatusSchema = z.enum(["not_judged", "queued", "stopped", "scored", "abstained", "error"]);

export const cellSchema = z.object({
  status: cellStatusSchema,
  score: storedScoreSchema.nullable(),
  flip: z
    .enum(["none", "higher", "lower"])
    .nullable()
    .describe(
      "How it rates the run beside the first column; `higher` is better for the agent. Null unless both scored.",
    ),
  agrees: z.boolean().nullable().describe("With the gold label. Null without a label or a score."),
});
export type Cell = z.output<typeof cellSchema>;

/** One run's verdicts, the first column's first. What has no score neither flips nor agrees. */
export function compareCells(
  measure: Measure,
  verdicts: Pick<Cell, "status" | "score">[],
  label: Score | null,
): Cell[] {
  const first = verdicts[0]?.score ?? null;
  return verdicts.map(({ status, score }, column) => {
    const change = score === null || first === null || column === 0 ? null : compareScores(measure, score, first);
    return {
      status,
      score,
      flip: change === null ? null : change === 0 ? "none" : change > 0 ? "higher" : "lower",
      agrees: score === null || label === null ? null : compareScores(measure, score, label) === 0,
    };
  });
}

export const columnSummarySchema = z.object({
  counts: z.record(cellStatusSchema, z.int()),
  flips: z.object({ compared: z.int(), higher: z.int(), lower: z.int() }),
  agreement: z.object({
    n: z.int().describe("The labelled runs that it scored."),
    agreed: z.int(),
    share: estimateSchema.nullable().describe("With Wilson's 95% interval. It describes these runs, and no others."),
    fixed: z.int().describe("Labels that it agrees with, and the first column does not."),
    broken: z.int().describe("The reverse."),
  }),
});

/** `rows` are `compareCells` of each run. */
export function summarizeColumn(rows: Cell[][], column: number): z.output<typeof columnSummarySchema> {
  const count = (isIn: (cell: Cell, first: Cell | undefined) => boolean): number =>
    rows.filter((cells) => cells[column] && isIn(cells[column], cells[0])).length;
  const counts = cellStatusSchema.options.map((wanted) => [wanted, count(({ status }) => status === wanted)]);
  const [n, agreed] = [count(({ agrees }) => agrees !== null), count(({ agrees }) => agrees === true)];
  return {
    counts: Object.fromEntries(counts),
    flips: {
      compared: count(({ flip }) => flip !== null),
      higher: count(({ flip }) => flip === "higher"),
      lower: count(({ flip }) => flip === "lower"),
    },
    agreement: {
      n,
      agreed,
      share: wilson(agreed, n),
      fixed: count(({ agrees }, first) => agrees === true && first?.agrees === false),
      broken: count(({ agrees }, first) => agrees === false && first?.agrees === true),
    },
  };
}
