import { listRoutes, type Route } from "../route.ts";
import { routes } from "../routes.ts";

// biome-ignore lint/suspicious/noExplicitAny: each route answers in a shape of its own.
type Json = any;

export type Reading = { route: Route; path: string; status: number; text: string; body: Json };

/** Where the records of a collection are listed, if not at its own address. */
const LISTED_AT: Record<string, string> = { "/alignments": "/evaluators/{name}/alignments" };

const rowsOf = (body: Json): Json[] => body?.data ?? body?.versions ?? body?.spans ?? [];

/**
 * Every GET route, for every record that a list names. `given` has the paths that no list leads to, such as those with
 * a required query. A route for which there is no path is left out.
 */
export async function readEverything(
  get: (path: string) => Promise<Response>,
  given: string[] = [],
): Promise<Reading[]> {
  const all = listRoutes(routes).filter(({ method }) => method === "GET");
  const byRoute = new Map<string, Promise<Reading[]>>();

  async function pathsOf(pattern: string): Promise<string[]> {
    const [, collection, name = "", rest] = pattern.match(/^(.*)\/\{(\w+)\}(.*)$/) ?? [];
    if (!collection) return [pattern];
    const moved = LISTED_AT[collection];
    const lists = [moved, collection, collection.replace(/\/[^/]*$/, "")];
    const list = lists.map((path) => all.find((route) => route.path === path)).find(Boolean);
    return (list ? await read(list) : []).flatMap(({ path, body }) => {
      const base = moved ? collection : path.split("?")[0] + collection.slice(list?.path.length);
      return rowsOf(body).map((row) => `${base}/${encodeURIComponent(row[name] ?? row.id ?? row.case?.id)}${rest}`);
    });
  }

  async function readRoute(route: Route): Promise<Reading[]> {
    const shape = new RegExp(`^${route.path.replace(/\{\w+\}/g, "[^/?]+")}(\\?|$)`);
    const isFixed = (path: string): boolean =>
      all.some((other) => other !== route && other.path === path.split("?")[0]);
    const own = given.filter((path) => shape.test(path) && !isFixed(path));
    const query = route.queryNames.includes("page_size") ? "?page_size=100" : "";
    const readings: Reading[] = [];
    for (const path of own.length > 0 ? own : new Set((await pathsOf(route.path)).map((path) => path + query))) {
      const response = await get(path);
      const text = await response.text();
      const isJson = response.ok && response.headers.get("content-type")?.split(";")[0] === "application/json";
      readings.push({ route, path, status: response.status, text, body: isJson ? JSON.parse(text) : undefined });
    }
    return readings;
  }

  function read(route: Route): Promise<Reading[]> {
    if (!byRoute.has(route.path)) byRoute.set(route.path, readRoute(route));
    return byRoute.get(route.path) as Promise<Reading[]>;
  }

  const readings: Reading[] = [];
  for (const route of all) readings.push(...(await read(route)));
  return readings;
}

/** By route: a list's rows, or else the answers that succeeded. */
export function countRecords(readings: Reading[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { route, status, body } of readings) {
    if (status === 200) counts[route.path] = (counts[route.path] ?? 0) + (body?.data?.length ?? 1);
  }
  return counts;
}
