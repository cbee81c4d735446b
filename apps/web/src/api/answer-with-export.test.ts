import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { GOVERNED, runs } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, test } from "vitest";
import { createApi } from "./create-api.ts";
import { listRoutes } from "./route.ts";
import { routes } from "./routes.ts";

const { newOrg } = await useTestInstall();

async function openApi() {
  const org = await newOrg();
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["admin"] });
  const api = createApi(() => org.services);
  const get = (path, method = "GET") =>
    api.request(`/api/v1${path}`, { method, headers: { authorization: `Bearer ${key}` } });
  return { org, get };
}

test("every list route exports what it lists, and OpenAPI says so", async () => {
  const { org, get } = await openApi();
  await org.apply(GOVERNED);
  await org.judged([...runs(2, "v1"), ...runs(1, "v1", "score:1")]);
  await org.gate("v1");
  const { paths } = await (await get("/openapi.json")).json();

  const lists = listRoutes(routes).filter(({ isList }) => isList);
  expect(lists.length).toBeGreaterThan(12);
  for (const { path, pathNames, useCase } of lists) {
    expect(useCase.input.shape, path).not.toHaveProperty("format");
    const { parameters, responses } = paths[`/api/v1${path}`].get;
    expect(parameters.find(({ name }) => name === "format").schema.enum).toEqual(["csv", "jsonl"]);
    expect(Object.keys(responses[200].content)).toEqual(["application/json", "text/csv", "application/jsonl"]);
    if (pathNames.length > 0 || parameters.some(({ required }) => required)) continue;

    const listed = await get(path);
    const jsonl = await get(`${path}?format=jsonl`);
    expect(jsonl.status, path).toBe(listed.status);
    if (!listed.ok) continue;
    const { data, total } = await listed.json();
    const lines = (await jsonl.text()).split("\n").slice(0, -1);
    expect(
      lines.map((line) => JSON.parse(line)),
      path,
    ).toEqual(data);

    const csv = await get(`${path}?format=csv`);
    expect(csv.headers.get("x-total-count"), path).toBe(String(total));
    expect(csv.headers.get("content-disposition")).toMatch(/^attachment; filename="[\w-]+\.csv"$/);
    expect((await csv.text()).split("\r\n"), path).toHaveLength(total + 2);
  }
});

test("a bad export is a problem before any row is sent, and neither it nor a HEAD keeps a connection", async () => {
  const { get } = await openApi();
  const issues = { "format=xlsx": "format", "format=csv&page=2": "page", "format=csv&sort=score": "measure" };
  for (let round = 0; round < 5; round++) {
    expect((await get("/evaluations?format=csv", "HEAD")).status).toBe(200);
    for (const [query, field] of Object.entries(issues)) {
      expect(await (await get(`/evaluations?${query}`)).json()).toMatchObject({ status: 422, errors: [{ field }] });
    }
  }
});
