import { otlpSummarySchema } from "@crivo/core/executions/execution";
import { SPAN_KINDS } from "@crivo/core/executions/span-kind";
import { describeFinding, type Finding, findingCodeSchema, findingSchema } from "@crivo/core/traces/finding";
import { mappingsSchema } from "@crivo/core/traces/mapping";
import { toText } from "@crivo/core/values/json";
import { idSchema } from "@crivo/core/values/text";
import { nameSender, nameService } from "@crivo/traces/assembly/identify";
import { hideCopies, maskAttribute } from "@crivo/traces/mask-spans";
import { findSetting } from "@crivo/traces/senders/find-setting";
import type { Attributes } from "@crivo/traces/span";
import { z } from "zod";
import type { Trace } from "#generated/client";
import { getExecution } from "#pipeline/executions/read-executions";
import { sql } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import { mayReachAgent } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { refuseErased } from "#records/privacy/erased";
import { arrangeParts, loadParts, reaches, type StoredPart } from "#records/traces/load-parts";
import { loadSpanRules } from "#records/traces/mappings";
import { loadPricer } from "#records/traces/price-charges";
import { readTrace, tallyOf } from "./plan-trace.ts";

const MAX_SPANS = 200;
const MAX_SAMPLE_CHARS = 200;

const attributesView = z.array(
  z.object({
    name: z.string(),
    sample: z.string().nullable().describe("The start of its value, for an admin. Never of a judge's work."),
  }),
);

export const getTrace = defineUseCase({
  summary: "Get a stored trace's spans with the names of their attributes, whether or not it made an execution",
  permission: "read",
  input: z.strictObject({ id: idSchema }),
  output: z.object({
    id: z.string(),
    service: z.string(),
    sender: z.string(),
    agent: z.string().nullable().describe("Of its execution; null if it has made none."),
    received_at: z.iso.datetime(),
    findings: z.array(findingSchema).describe("As it was last read."),
    resource: attributesView,
    span_count: z.int(),
    spans: z
      .array(
        z.object({
          id: z.string(),
          name: z.string(),
          kind: z.enum(SPAN_KINDS),
          depth: z.int(),
          attributes: attributesView,
        }),
      )
      .describe(`The first ${MAX_SPANS}, each before its children.`),
  }),
  async run(ctx, { id }) {
    const { trace, parts } = await loadTrace(ctx, id);
    const { map, mask } = await loadSpanRules(ctx.db, ctx.orgId);
    const admitted = parts.filter((part) => reaches(part, trace.agent));
    const nodes = arrangeParts(admitted, map);
    const tally = tallyOf(trace);
    // A judge's prompt holds other runs, which may be erased or in the holdout.
    const showsValues =
      ctx.actor.permissions.includes("organization:manage") && tally?.counted.includes("judging") === false;
    const masked = (name: string, value: unknown): string => toText(mask ? maskAttribute(mask, name, value) : value);
    const list = (attributes: Attributes): z.output<typeof attributesView> =>
      Object.entries(attributes).map(([name, value]) => ({
        name,
        sample: showsValues ? masked(name, value).slice(0, MAX_SAMPLE_CHARS).toWellFormed() : null,
      }));
    const sender = nameSender(nodes);
    return {
      id,
      service: tally?.service || nameService(nodes),
      sender,
      agent: trace.agent,
      received_at: trace.received_at.toISOString(),
      findings: describeAll(tally?.counted ?? [], sender),
      resource: list(nodes[0]?.span.resource ?? {}),
      span_count: nodes.length,
      spans: nodes.slice(0, MAX_SPANS).map(({ span, kind, depth }) => ({
        id: span.id,
        name: masked("", span.name),
        kind,
        depth,
        attributes: list(hideCopies(mask, span.attributes)),
      })),
    };
  },
});

export const previewMappings = defineUseCase({
  summary: "Show what a stored trace would make under these mappings. Nothing is stored",
  permission: "organization:manage",
  input: z.strictObject({
    trace_id: idSchema,
    mappings: mappingsSchema.optional().describe("Left out, the mappings in force."),
  }),
  output: z.object({
    execution: z.record(z.string(), z.unknown()).nullable().describe("Null if it would make none."),
    findings: z.array(findingSchema),
  }),
  async run(ctx, { trace_id, mappings }) {
    const { trace, parts } = await loadTrace(ctx, trace_id);
    const rules = await loadSpanRules(ctx.db, ctx.orgId, mappings);
    const reading = readTrace(trace, parts, { ...rules, price: await loadPricer(ctx.db, ctx.orgId) });
    const sender = nameSender(reading.nodes);
    if ("skipped" in reading) return { execution: null, findings: describeAll([reading.skipped], sender) };
    const { execution } = reading;
    const lacks = [...otlpSummarySchema.parse(execution.otlp).gaps, !execution.version && "version_missing"];
    return { execution, findings: describeAll(lacks, sender) };
  },
});

export const listTraceGaps = defineUseCase({
  summary: "Say what an execution's trace lacks, and what would mend it",
  permission: "read",
  input: getExecution.input.pick({ id: true, revision: true }),
  output: z.object({ gaps: z.array(findingSchema) }),
  async run(ctx, input) {
    const otlp = otlpSummarySchema.safeParse((await getExecution(ctx, input)).otlp).data;
    return { gaps: describeAll(otlp?.gaps ?? [], otlp?.sender) };
  },
});

function describeAll(codes: readonly unknown[], sender: string | undefined): Finding[] {
  const known = codes.flatMap((code) => findingCodeSchema.safeParse(code).data ?? []);
  return known.map((code) => describeFinding(code, findSetting(sender, code)));
}

/** A trace without an execution has no agent, so a limited key sees it only if keys with no wider limits sent it all. */
async function loadTrace({ db, orgId, actor }: Context, id: string): Promise<{ trace: Trace; parts: StoredPart[] }> {
  const trace = await db.trace.findUnique({ where: { org_id_trace_id: { org_id: orgId, trace_id: id } } });
  if (!trace || (trace.agent && !mayReachAgent(actor, trace.agent))) throw notFound("trace", id);
  const parts = await loadParts(db, orgId, [id]);
  const isOwn = ({ reach }: StoredPart): boolean => reach.length > 0 && reach.every((one) => mayReachAgent(actor, one));
  if (!trace.agent && actor.agents && !(parts.length > 0 && parts.every(isOwn))) throw notFound("trace", id);
  await refuseErased(db, sql`x.org_id = ${orgId}::uuid`, id);
  return { trace, parts };
}
