import { SPLITS } from "@crivo/core/datasets/vocabulary";
import { z } from "zod";
import type { GivenCase } from "./check-cases.ts";
import type { Changes, Heads } from "./plan-changes.ts";

export const placementsView = z
  .array(
    z.object({ from: z.enum(SPLITS).nullable().describe("Null for new cases."), to: z.enum(SPLITS), cases: z.int() }),
  )
  .describe("How many of the given cases go from which split to which.");

export function countPlacements(cases: GivenCase[], latest: Heads, { put }: Changes): z.output<typeof placementsView> {
  const saved = new Map(put.map(({ content, split }) => [content.id, split]));
  const moves = cases.map(({ given: { id } }) => {
    const from = latest.get(id)?.split ?? null;
    return { from, to: saved.get(id) ?? from };
  });
  return SPLITS.flatMap((to) =>
    [null, ...SPLITS].map((from) => ({
      from,
      to,
      cases: moves.filter((move) => move.from === from && move.to === to).length,
    })),
  ).filter(({ cases }) => cases > 0);
}
