import { GRANTS, scopesWith } from "@crivo/core/access/permissions";
import { exportFormatSchema } from "@crivo/services/evidence/exports/export-list";
import type { Access } from "@crivo/services/platform/use-cases/use-case";
import { z } from "zod";
import { IDEMPOTENCY_KEY } from "./answer-once.ts";
import { DOWNLOAD_TYPE } from "./answer-with-attachment.ts";
import { EXPORT_TYPES } from "./answer-with-export.ts";
import { describeFixedRoutes, PROBLEM_RESPONSE } from "./describe-fixed-routes.ts";
import { PROGRESS_TYPE } from "./handle-upload.ts";
import { problemSchema } from "./problems.ts";
import { API_PREFIX, listRoutes, type Route, type RouteTable } from "./route.ts";

type JsonSchema = z.core.JSONSchema.BaseSchema;

const FORMAT = exportFormatSchema.describe(
  "Streams every row that matches as a file, in place of a page. Leave out page, page_size and cursor.",
);
const EXPORT_CONTENT = Object.fromEntries(
  Object.values(EXPORT_TYPES).map((type) => [type, { schema: { type: "string" } }]),
);
const KEY_HEADER = {
  name: IDEMPOTENCY_KEY.name,
  in: "header",
  required: false,
  description: "For 24 hours, the same request with the same key takes effect once and gets the same answer.",
  schema: { type: "string", pattern: IDEMPOTENCY_KEY.pattern.source },
};

/** The OpenAPI 3.1 document, made from the same schemas that the use cases enforce. */
export function describeApi(table: RouteTable): object {
  const paths = Map.groupBy(listRoutes(table), ({ path }) => API_PREFIX + path);
  return {
    openapi: "3.1.0",
    info: {
      title: "Crivo",
      version: "1",
      description: "Fields and enum values may be added in any release, so clients must tolerate both.",
      license: { name: "MIT", identifier: "MIT" },
    },
    servers: [{ url: "/" }],
    security: [{ apiKey: [] }],
    components: {
      securitySchemes: { apiKey: { type: "http", scheme: "bearer" } },
      schemas: { Problem: toSchema(problemSchema, "output") },
    },
    paths: {
      ...Object.fromEntries(
        [...paths].map(([path, routes]) => [
          path,
          Object.fromEntries(routes.map((route) => [route.method.toLowerCase(), describeRoute(route)])),
        ]),
      ),
      ...describeFixedRoutes(describeAccess("executions:write")),
    },
  };
}

function toSchema(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ jsonSchema }) {
      // Answers may gain fields.
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return described;
}

function describeRoute(route: Route): object {
  const { method, path, pathNames, queryNames, useCase, status, reply, upload, isList, takesKey } = route;
  const { properties = {}, required = [], ...input } = toSchema(useCase.input, "input");
  const parameter =
    (place: string) =>
    (name: string): object => ({
      name,
      in: place,
      required: required.includes(name),
      schema: isList && name === "format" ? toSchema(FORMAT, "input") : properties[name],
    });
  const bodyNames = Object.keys(properties).filter((name) => !pathNames.includes(name) && !queryNames.includes(name));
  const body = {
    ...input,
    properties: Object.fromEntries(bodyNames.map((name) => [name, properties[name]])),
    required: required.filter((name) => bodyNames.includes(name)),
  };
  const output = reply === "start-session" ? z.object({ expires_at: z.iso.datetime() }) : useCase.output;
  const content = {
    ...(reply === "lines"
      ? { [EXPORT_TYPES.jsonl]: { schema: { type: "string" } } }
      : reply === "attachment"
        ? { "image/*": {}, [DOWNLOAD_TYPE]: {} }
        : { "application/json": { schema: toSchema(output, "output") } }),
    ...(upload && { [PROGRESS_TYPE]: {} }),
    ...(isList && EXPORT_CONTENT),
  };

  return {
    operationId: `${method.toLowerCase()}${path.replaceAll("{", "by_").replaceAll("}", "").replace(/\W/g, "_")}`,
    summary: useCase.summary,
    description: describeAccess(useCase.permission),
    tags: [path.split("/")[1]],
    ...(useCase.permission === "public" && { security: [] }),
    parameters: [
      ...pathNames.map(parameter("path")),
      ...queryNames.map(parameter("query")),
      ...(takesKey ? [KEY_HEADER] : []),
    ],
    ...(bodyNames.length > 0 && {
      requestBody: { required: body.required.length > 0, content: { "application/json": { schema: body } } },
    }),
    ...(upload && { requestBody: { required: true, content: { "application/octet-stream": {} } } }),
    responses: {
      [status ?? 200]: { description: reply === "gate" ? "A pass." : "Done.", content },
      ...(reply === "gate" && {
        409: { description: "A refusal: the verdict is fail or inconclusive.", content },
        503: { description: "A refusal: the gate could not decide.", content },
      }),
      default: PROBLEM_RESPONSE,
    },
  };
}

function describeAccess(access: Access): string {
  if (access === "public") return "Needs no credentials.";
  if (access === "authenticated") return "Takes any key or session.";
  return `Needs the role ${GRANTS[access].role}, or a key with the scope ${scopesWith(access).join(" or ")}.`;
}
