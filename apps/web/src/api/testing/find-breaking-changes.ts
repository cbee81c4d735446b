import { compareSchemas, type Schema, type Side } from "./compare-schemas.ts";

/** What the OpenAPI document `now` takes away from `old`. Additions are not listed. */
export function findBreakingChanges(old: Schema, now: Schema): string[] {
  const after = resolvePaths(now);
  const issues = Object.entries<Schema>(resolvePaths(old)).flatMap(([path, operations]) =>
    Object.entries<Schema>(operations).flatMap(([method, operation]) => {
      const [route, present] = [`${method.toUpperCase()} ${path}`, after[path]?.[method]];
      return present
        ? compareOperations(operation, present).map((issue) => `${route}, ${issue}`)
        : [`${route} is gone`];
    }),
  );
  return [...new Set(issues)];
}

function resolvePaths({ paths, components }: Schema): Schema {
  return JSON.parse(JSON.stringify(paths), (_, value) =>
    typeof value?.$ref === "string" ? components.schemas[value.$ref.split("/").at(-1)] : value,
  );
}

function parametersOf({ parameters = [] }: Schema): Schema {
  const all: Schema[] = parameters;
  const nameOf = (parameter: Schema): string => `${parameter.in}.${parameter.name}`;
  return {
    type: "object",
    properties: Object.fromEntries(all.map((parameter) => [nameOf(parameter), parameter.schema ?? {}])),
    required: all.filter(({ required }) => required).map(nameOf),
  };
}

function compareOperations(old: Schema, now: Schema): string[] {
  return [
    ...(old.security?.length === 0 && now.security?.length !== 0 ? ["credentials: are now required"] : []),
    ...compareSchemas(parametersOf(old), parametersOf(now), "input", "parameters"),
    ...(now.requestBody?.required && !old.requestBody?.required ? ["body: is now required"] : []),
    ...compareContent(old.requestBody, now.requestBody, "input", "body"),
    ...Object.entries<Schema>(old.responses).flatMap(([status, response]) =>
      now.responses[status]
        ? compareContent(response, now.responses[status], "output", status)
        : [`${status}: is gone`],
    ),
  ];
}

function compareContent(old: Schema | undefined, now: Schema | undefined, side: Side, place: string): string[] {
  return Object.entries<Schema>(old?.content ?? {}).flatMap(([type, { schema = {} }]) => {
    const present = now?.content?.[type];
    return present ? compareSchemas(schema, present.schema ?? {}, side, place) : [`${place}: ${type} is gone`];
  });
}
