import { computeFigures } from "@crivo/core/calibration/figures";
import {
  type CalibrationFacts,
  calibrationStatusSchema,
  decideCalibration,
  toCalibrationFacts,
} from "@crivo/core/calibration/standard";
import type { z } from "zod";
import type { Transaction } from "../database/connect.ts";
import { definitionOf, measuresOfVersion } from "../evaluators/stored-evaluator.ts";
import type { EvaluatorVersion } from "../generated/client.ts";
import { LABELLED_CASES, type StoredCase, toLabelled } from "./labelled-cases.ts";

type Version = Pick<EvaluatorVersion, "id" | "definition">;

export const statusView = calibrationStatusSchema
  .nullable()
  .describe("By the default standard, over every gold label. Null for rules, which need no calibration.");

/** What each version's status rests on, by its id. It is the same whoever asks, so it counts every label. */
export async function readCalibrationFacts(
  db: Transaction,
  versions: readonly Version[],
): Promise<Map<string, CalibrationFacts[]>> {
  if (versions.length === 0) return new Map();
  const rows = await db.$queryRaw<(StoredCase & { id: string; measure: string; count: number })[]>`
    SELECT version.id, gold.measure, gold.value, e.status, e.scores -> gold.measure AS score, count(*)::int
    FROM ${LABELLED_CASES} WHERE version.id = ANY(${versions.map(({ id }) => id)}::uuid[]) AND e.status <> 'queued'
    GROUP BY 1, 2, 3, 4, 5`;
  const groups = Map.groupBy(rows, ({ id, measure }) => `${id} ${measure}`);
  const factsOf = (version: Version): CalibrationFacts[] =>
    measuresOfVersion(version).map((measure) => {
      const labels = (groups.get(`${version.id} ${measure.name}`) ?? []).flatMap((row) => {
        const labelled = toLabelled(measure, row);
        return labelled ? Array.from({ length: row.count }, () => labelled) : [];
      });
      return toCalibrationFacts(measure.name, computeFigures(measure, labels));
    });
  return new Map(versions.map((version) => [version.id, factsOf(version)]));
}

export type Statuses = ReadonlyMap<string, z.output<typeof calibrationStatusSchema>>;

export function needsCalibration(version: Pick<Version, "definition">): boolean {
  return definitionOf(version).kind !== "rule";
}

/** The judges among these versions, by id, each with its status by the default standard. */
export async function readStatuses(db: Transaction, versions: readonly Version[]): Promise<Statuses> {
  const facts = await readCalibrationFacts(db, versions.filter(needsCalibration));
  return new Map([...facts].map(([id, measures]) => [id, decideCalibration(measures)]));
}
