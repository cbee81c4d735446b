import { SPAN_KINDS } from "@crivo/core/executions/span-kind";
import { idSchema } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { nameStep } from "@crivo/traces/assembly/name-steps";
import { readSteps } from "@crivo/traces/assembly/read-steps";
import { arrangeSpans } from "@crivo/traces/assembly/tree";
import { hideCopies, maskSpans } from "@crivo/traces/mask-spans";
import { readParts } from "@crivo/traces/part";
import type { Step } from "@crivo/traces/senders/sender";
import { z } from "zod";
import { type Sql, sql } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import { mayReachAgent } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { refuseErased } from "#records/privacy/erased";
import { loadMasker } from "#records/privacy/masking-rules";
import { loadParts, reaches } from "#records/traces/load-parts";
import { loadSpanRules } from "#records/traces/mappings";

const spanView = z.object({
  id: z.string(),
  parent_id: z.string().nullable(),
  name: z.string(),
  kind: z.enum(SPAN_KINDS),
  step: z
    .object({ kind: z.enum(SPAN_KINDS), name: z.string() })
    .describe("The `steps` by which an evaluator takes it."),
  started_at: z.iso.datetime().nullable(),
  duration_ms: z.number().nullable(),
  error: z.string().nullable(),
  model: z.string().nullable(),
  /** As the span reports it, which for an outer span may repeat its children's. */
  usage: z.object({ input_tokens: z.int().nullable(), output_tokens: z.int().nullable() }).nullable(),
  dropped_attributes: z.int(),
});

const attributesView = z.record(z.string(), z.unknown());

export const listSpans = defineUseCase({
  summary: "List the spans of an execution that came as a trace, each before its children",
  permission: "read",
  input: z.strictObject({ id: idSchema }),
  output: z.object({ spans: z.array(spanView.extend({ depth: z.int() })) }),
  async run(ctx, { id }) {
    const nodes = await loadSpans(ctx, id);
    return { spans: nodes.map((node) => ({ ...toSpanView(node), depth: node.depth })) };
  },
});

export const getSpan = defineUseCase({
  summary: "Get a span with its attributes and events",
  permission: "read",
  input: z.strictObject({ id: idSchema, span_id: z.string().regex(/^[\da-f]{16}$/, hint("issue.span_id")) }),
  output: spanView.extend({
    attributes: attributesView,
    resource: attributesView,
    events: z.array(z.object({ name: z.string(), at: z.iso.datetime().nullable(), attributes: attributesView })),
  }),
  async run(ctx, { id, span_id }) {
    const nodes = await loadSpans(ctx, id, sql`strpos(content, ${span_id}) > 0`);
    const node = nodes.find(({ span }) => span.id === span_id);
    if (!node) throw notFound("span", span_id);
    const { attributes, resource, events } = node.span;
    const mask = await loadMasker(ctx.db, ctx.orgId);
    return {
      ...toSpanView(node),
      attributes: hideCopies(mask, attributes),
      resource,
      events: events.map(({ name, time_us, attributes }) => ({
        name,
        at: toTime(time_us),
        attributes: hideCopies(mask, attributes),
      })),
    };
  },
});

export async function loadSpans({ db, orgId, actor }: Context, id: string, where?: Sql): Promise<Step[]> {
  const trace = await db.trace.findUnique({ where: { org_id_trace_id: { org_id: orgId, trace_id: id } } });
  const agent = trace?.agent;
  if (!agent || !mayReachAgent(actor, agent)) throw notFound("trace", id);
  await refuseErased(db, sql`x.org_id = ${orgId}::uuid`, id);
  const parts = await loadParts(db, orgId, [id], where);
  const spans = readParts(parts.filter((part) => reaches(part, agent)).map(({ content }) => content));
  const { mask, map } = await loadSpanRules(db, orgId);
  return readSteps(arrangeSpans(map(mask ? maskSpans(mask, spans) : spans)));
}

function toTime(microseconds: number): string | null {
  return microseconds > 0 ? new Date(microseconds / 1000).toISOString() : null;
}

function toSpanView(step: Step): z.output<typeof spanView> {
  const { span, kind, error, model, tokens: usage } = step;
  const { id, parent_id, name, start_us, end_us, dropped_attributes } = span;
  return {
    id,
    parent_id,
    name,
    kind,
    step: { kind: step.isSubAgent ? "agent" : kind, name: nameStep(step) },
    started_at: toTime(start_us),
    duration_ms: start_us > 0 && end_us >= start_us ? (end_us - start_us) / 1000 : null,
    error: error ?? null,
    model: model ?? null,
    usage: usage ? { input_tokens: usage.input_tokens ?? null, output_tokens: usage.output_tokens ?? null } : null,
    dropped_attributes,
  };
}
