import { z } from "zod";
import type { Route } from "../route.ts";

type Schema = z.core.JSONSchema.JSONSchema;
type Place = (string | 0)[];

/** One side's way to fill a text: the name that all its records bear, or the id of one of a kind. */
export type Filler = { name: string; ids: Record<string, string | null> };

const singular = (word: string): string => word.replace(/ies$/, "y").replace(/s$/, "").replaceAll("-", "_");

/** `alert` for `/alerts/{id}`, `alert_id` and `alert_ids`; undefined for a text that is no id. */
function kindAt(route: Route, place: Place, schema: Schema): string | undefined {
  const [key = "", parent] = place.filter((step) => step !== 0).reverse();
  if (!/(^|_)ids?$/.test(key)) return schema.format === "uuid" ? singular(key) : undefined;
  if (key.includes("_")) return key.replace(/_ids?$/, "");
  const segments = route.path.split("/");
  return singular(parent ?? segments[Math.max(1, segments.indexOf(`{${key}}`) - 1)] ?? "");
}

/**
 * Inputs for a route, made from its schema. Each text in it, however deep, is filled by `theirs` in turn: once among
 * `ours` in the required fields, and once among more of `theirs`. `samples` has values by field name.
 */
export function sampleInputs(
  route: Route,
  sides: { ours: Filler; theirs: Filler },
  samples: Record<string, unknown>,
): { input: Record<string, unknown>; label: string; isId: boolean }[] {
  const root = z.toJSONSchema(route.useCase.input, { io: "input", unrepresentable: "any" }) as Schema;
  const branchesOf = (schema: Schema): Schema[] =>
    ((schema.anyOf ?? schema.oneOf) as Schema[])?.flatMap(branchesOf) ?? [schema];
  const childOf = (schema: Schema, step: string | 0): Schema | undefined =>
    (step === 0 ? schema.items : schema.properties?.[step]) as Schema | undefined;

  function textsIn(outer: Schema, place: Place): { place: Place; isId: boolean }[] {
    return branchesOf(outer).flatMap((schema) => {
      if (schema.type === "string") {
        return schema.enum || schema.const
          ? []
          : [{ place, isId: schema.format === "uuid" || (kindAt(route, place, schema) ?? "") in sides.theirs.ids }];
      }
      const steps: Place = schema.items ? [0] : Object.keys(schema.properties ?? {});
      return steps.flatMap((step) => textsIn(childOf(schema, step) ?? {}, [...place, step]));
    });
  }

  /** `target` is the rest of the way to the text that is theirs, or null off that way. */
  function build(outer: Schema, place: Place, target: Place | null, side: Filler): unknown {
    const [next, ...rest] = target ?? [];
    const leadsThere = (branch: Schema): boolean =>
      next === undefined ? branch.type === "string" : !!childOf(branch, next);
    const schema = (target && branchesOf(outer).find(leadsThere)) ?? branchesOf(outer)[0] ?? {};
    const key = String(place.at(-1));
    if (!target && key in samples && !schema.enum && !schema.const) return samples[key];
    const child = (step: string | 0): unknown =>
      build(childOf(schema, step) ?? {}, [...place, step], step === next ? rest : null, side);

    if (schema.type === "object") {
      const keys = [
        ...(schema.required ?? []),
        ...Object.keys(schema.properties ?? {}).filter((name) => name === next || name in samples),
      ];
      return Object.fromEntries(keys.map((name) => [name, child(name)]));
    }
    if (schema.type === "array") return [child(0)];
    if (schema.enum || schema.const !== undefined) return schema.const ?? schema.enum?.[0];
    if (schema.type === "boolean") return true;
    if (schema.type === "number" || schema.type === "integer") return Math.max(1, schema.minimum ?? 1);
    if (schema.format === "date-time") return "2020-01-01T00:00:00Z";
    const filler = target ? sides.theirs : side;
    const kind = kindAt(route, place, schema);
    const id = kind && filler.ids[kind];
    // An id that a caller chooses, as an execution's, is a name like any other.
    if (id || schema.format !== "uuid") return id || filler.name;
    throw new Error(
      `${route.method} ${route.path} takes an id of the kind "${kind}". Add a line for it to RECORDS in testing/their-records.ts.`,
    );
  }

  return [{ place: null, isId: false }, ...textsIn(root, [])].flatMap(({ place, isId }) =>
    Object.entries(sides).map(([among, side]) => ({
      input: build(root, [], place, side) as Record<string, unknown>,
      label: place ? `their ${place.join(".")} among ${among}` : `all ${among}`,
      isId,
    })),
  );
}
