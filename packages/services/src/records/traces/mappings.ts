import type { Masker } from "@crivo/core/privacy/create-masker";
import { type Mapping, mappingsSchema } from "@crivo/core/traces/mapping";
import { createMapper, type Mapper } from "@crivo/traces/map-spans";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRow } from "#platform/database/sql";
import { maskerOf } from "#records/privacy/masking-rules";

/** An organization's settings that bear on reading a span. */
export type SpanRules = { mask: Masker | null; map: Mapper };

const rulesRow = z.object({ masking: z.unknown(), mappings: mappingsSchema });

export async function readMappings(db: Transaction, orgId: string): Promise<Mapping[]> {
  const { mappings } = await db.organization.findUniqueOrThrow({ where: { id: orgId }, select: { mappings: true } });
  return mappingsSchema.parse(mappings);
}

/** Read for each request, as masking is, so that a change holds at once in every process. */
export async function loadSpanRules(db: Transaction, orgId: string, tried?: Mapping[]): Promise<SpanRules> {
  const stored = await queryRow(db, rulesRow)`SELECT masking, mappings FROM organizations WHERE id = ${orgId}::uuid`;
  const mask = maskerOf(stored.masking);
  return { mask, map: createMapper(tried ?? stored.mappings, mask) };
}
