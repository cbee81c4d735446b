import { rowSchemaOf } from "@crivo/services/evidence/exports/scan-list";
import type { AnyUseCase } from "@crivo/services/platform/use-cases/use-case";

export type Method = "GET" | "POST" | "PUT";

export type RouteOptions = {
  useCase: AnyUseCase;
  /** Inputs that a POST or PUT takes from the query string. A GET takes them all from there. */
  query?: readonly string[];
  status?: 202;
  /** Takes bodies as large as a batch of executions. */
  large?: true;
  /** The body is a file, which the use case gets as its input `upload`. */
  upload?: true;
  /** Sending it twice makes nothing twice, so it ignores an Idempotency-Key and always answers afresh. */
  repeatable?: true;
  /** Any site's page may call it, with a feedback token and never with a cookie. */
  forBrowsers?: true;
  /** For an answer that is more than its JSON: a status that follows the verdict, a cookie, a stream of JSON Lines or a file. */
  reply?: "gate" | "start-session" | "end-session" | "lines" | "attachment";
};

export type RouteTable = Record<`${Method} /${string}`, RouteOptions>;

export type Route = RouteOptions & {
  method: Method;
  path: string;
  pathNames: string[];
  queryNames: string[];
  /** Every paged list can be exported, with `?format=`. */
  isList: boolean;
  /** It honours an Idempotency-Key. The gate does not, so that no pass is ever replayed. */
  takesKey: boolean;
};

/** What every route that takes a file is told of it. */
export const FILE_QUERY = ["file_name", "map", "sheet", "time_zone"] as const;

export const API_PREFIX = "/api/v1";

export function listRoutes(table: RouteTable): Route[] {
  return Object.entries(table).map(([key, options]) => {
    const [method, path] = key.split(" ") as [Method, string];
    const pathNames = path.match(/(?<=\{)\w+/g) ?? ([] as string[]);
    const inputNames = Object.keys(options.useCase.input.shape).filter((name) => !pathNames.includes(name));
    const isList = method === "GET" && rowSchemaOf(options.useCase) !== undefined;
    const { repeatable, upload, reply, useCase } = options;
    return {
      ...options,
      isList,
      takesKey: method !== "GET" && !repeatable && !upload && !reply && useCase.permission !== "public",
      method,
      path,
      pathNames,
      queryNames: method === "GET" ? [...inputNames, ...(isList ? ["format"] : [])] : [...(options.query ?? [])],
    };
  });
}
