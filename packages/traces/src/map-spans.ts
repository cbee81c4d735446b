import type { Masker } from "@crivo/core/privacy/create-masker";
import { type Mapping, NAMING_FIELDS } from "@crivo/core/traces/mapping";
import { exactToDigits, ownValue } from "@crivo/core/values/json";
import { valueAt } from "@crivo/core/values/read-value";
import { maskAttribute } from "./mask-spans.ts";
import type { Span } from "./span.ts";

export type Mapper = (spans: readonly Span[]) => readonly Span[];

const CONTENT_FIELDS = ["input", "output", "tool_arguments", "tool_result"];

/**
 * Gives spans the `crivo.*` attributes that the mappings stand for, unless they have them. The result is never stored,
 * so a mapping can be taken back. It reads only what masking leaves, whether or not the spans are masked yet.
 */
export function createMapper(mappings: readonly Mapping[], mask: Masker | null): Mapper {
  if (mappings.length === 0) return (spans) => spans;
  return (spans) =>
    spans.map((span) => {
      const added: Record<string, unknown> = {};
      for (const mapping of mappings) {
        const name = `crivo.${mapping.field}`;
        if ((added[name] ?? span.attributes[name] ?? span.resource[name]) != null) continue;
        const value = isFor(mapping, span) ? readMapped(mapping, span, mask) : undefined;
        if (value !== undefined) added[name] = value;
      }
      return Object.keys(added).length > 0 ? { ...span, attributes: { ...span.attributes, ...added } } : span;
    });
}

function isFor(mapping: Mapping, { name, resource }: Span): boolean {
  const service = resource["service.name"];
  return (mapping.service ?? service) === service && (mapping.span ?? name) === name;
}

function readMapped({ field, attribute, path, values, value }: Mapping, span: Span, mask: Masker | null): unknown {
  if (attribute === undefined) return value;
  const isNaming = NAMING_FIELDS.some((one) => one === field);
  const sent = ownValue(span.attributes, attribute) ?? (isNaming ? ownValue(span.resource, attribute) : undefined);
  if (sent == null) return undefined;
  const whole = mask ? maskAttribute(mask, attribute, sent) : sent;
  const found = (path ? valueAt(whole, path) : whole) ?? undefined;
  if (CONTENT_FIELDS.includes(field)) return found;

  const plain = exactToDigits(found);
  if (plain === undefined || plain === "" || typeof plain === "object") return undefined;
  const text = String(plain);
  // A placeholder would make one agent, or one conversation, of many.
  return text.includes("[masked:") ? undefined : ((values && ownValue(values, text)) ?? text);
}
