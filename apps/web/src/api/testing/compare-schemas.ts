import { isDeepStrictEqual } from "node:util";

// biome-ignore lint/suspicious/noExplicitAny: JSON Schema has a shape of its own for each keyword.
export type Schema = Record<string, any>;

/** A client writes inputs and reads outputs, so what breaks it differs between the two. */
export type Side = "input" | "output";

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
/** Whether a change to one of these narrows can't be told, so any change counts. */
const OPAQUE_LIMITS = ["pattern", "format", "multipleOf", "uniqueItems", "not", "allOf", "prefixItems"];

/** What a client that was written against `old` would trip over in `now`. Neither may hold a `$ref`. */
export function compareSchemas(old: Schema, now: Schema, side: Side, place: string): string[] {
  const [before, after] = [branchesOf(old), branchesOf(now)];
  const lost = before
    .filter(({ type }) => side === "input" || type !== "null")
    .flatMap((branch) => {
      const alike = after.filter((other) => typeFits(branch.type, other.type, side));
      if (alike.length === 0) return [`${place}: is no longer ${branch.type ?? "of any type"}`];
      const issues = alike
        .toSorted((a, b) => Number(tagsAgree(branch, b)) - Number(tagsAgree(branch, a)))
        .map((other) => compareBranches(branch, other, side, place));
      return issues.find(({ length }) => length === 0) ?? issues[0] ?? [];
    });
  const strange = after
    .filter(({ type }) => side === "output" && !before.some((branch) => typeFits(branch.type, type, side)))
    .map(({ type }) => `${place}: can now be ${type ?? "of any type"}`);
  const hasNewDefault = side === "input" && "default" in old && !isDeepStrictEqual(old.default, now.default);
  return [...lost, ...strange, ...(hasNewDefault && !isObject(old.default) ? [`${place}: has another default`] : [])];
}

const isObject = (value: unknown): boolean => Object.prototype.toString.call(value) === "[object Object]";
const valuesOf = (schema: Schema): unknown[] | undefined =>
  schema.enum ?? ("const" in schema ? [schema.const] : undefined);

function branchesOf({ anyOf, oneOf, ...schema }: Schema): Schema[] {
  if (anyOf ?? oneOf) return (anyOf ?? oneOf).flatMap((branch: Schema) => branchesOf({ ...schema, ...branch }));
  return Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : [schema];
}

function typeFits(old: string | undefined, now: string | undefined, side: Side): boolean {
  const [narrow, wide] = side === "input" ? [old, now] : [now, old];
  return wide === undefined || narrow === wide || (narrow === "integer" && wide === "number");
}

/** Whether two objects are the same member of a tagged union. */
function tagsAgree(old: Schema, now: Schema): boolean {
  return Object.entries<Schema>(old.properties ?? {}).every(
    ([name, field]) => !("const" in field) || field.const === now.properties?.[name]?.const,
  );
}

function compareBranches(old: Schema, now: Schema, side: Side, place: string): string[] {
  const issues: string[] = [];
  const [oldValues, values] = [valuesOf(old), valuesOf(now)];
  for (const value of oldValues ?? []) {
    if (values && !values.includes(value)) issues.push(`${place}: the value ${JSON.stringify(value)} is gone`);
  }

  if (side === "input") {
    if (values && !oldValues) issues.push(`${place}: now takes only some values`);
    const narrowed = [
      ...LOWER_BOUNDS.filter((name) => name in now && !(now[name] <= old[name])),
      ...UPPER_BOUNDS.filter((name) => name in now && !(now[name] >= old[name])),
      ...OPAQUE_LIMITS.filter((name) => name in now && !isDeepStrictEqual(now[name], old[name])),
      ...(now.additionalProperties === false && old.additionalProperties !== false ? ["additionalProperties"] : []),
    ];
    issues.push(...narrowed.map((name) => `${place}: is narrowed by ${name}`));
  } else if (old.format && old.format !== now.format) {
    issues.push(`${place}: is no longer a ${old.format}`);
  }

  for (const [name, field] of Object.entries<Schema>(old.properties ?? {})) {
    const present = now.properties?.[name];
    issues.push(
      ...(present ? compareSchemas(field, present, side, `${place}.${name}`) : [`${place}.${name}: is gone`]),
    );
    if (present && side === "output" && old.required?.includes(name) && !now.required?.includes(name)) {
      issues.push(`${place}.${name}: may now be absent`);
    }
  }
  for (const name of side === "input" ? (now.required ?? []) : []) {
    if (!old.required?.includes(name)) issues.push(`${place}.${name}: is now required`);
  }
  for (const [keyword, suffix] of Object.entries({
    items: "[]",
    additionalProperties: ".*",
    propertyNames: " (keys)",
  })) {
    const [before, after] = [old[keyword] ?? {}, now[keyword] ?? {}];
    if (!isObject(before) || !isObject(after) || !(keyword in old || keyword in now)) continue;
    const base = keyword === "propertyNames" ? { type: "string" } : {};
    issues.push(...compareSchemas({ ...base, ...before }, { ...base, ...after }, side, place + suffix));
  }
  return issues;
}
