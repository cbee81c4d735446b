import { Translation, type TranslationOptions } from "@crivo/core/files/formats/translation";
import { z } from "zod";
import { queryColumn } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { loadSpanRules } from "#records/traces/mappings";
import { loadPricer } from "#records/traces/price-charges";
import { assembleSaved } from "./assemble-saved.ts";
import { savedOtlp } from "./saved-otlp.ts";

/** For an import on the server, which reads saved OTLP with the organization's settings. */
export async function startTranslation({ db, orgId }: Context, options: TranslationOptions): Promise<Translation> {
  const findReceived = (traceIds: string[]): Promise<string[]> => queryColumn(db, z.string())`
    SELECT trace_id FROM traces WHERE org_id = ${orgId}::uuid AND trace_id = ANY(${traceIds}::text[]) AND revision > 0`;
  const settings = { ...(await loadSpanRules(db, orgId)), price: await loadPricer(db, orgId), findReceived };
  const otlp = savedOtlp((requests, translation) => assembleSaved(requests, translation, settings));
  return new Translation({ ...options, formats: [otlp] });
}
