import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import type { TestOrg } from "@crivo/services/testing/test-install";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, onTestFinished } from "vitest";
import { createApi } from "../../create-api.ts";
import { describeApi } from "../../describe-api.ts";
import { routes } from "../../routes.ts";

type Operation = {
  parameters: { name: string }[];
  requestBody?: { content: Record<string, { schema: object } | undefined> };
};
type Sent = { method: string; url: URL; body: Buffer };

const { paths } = describeApi(routes) as { paths: Record<string, Record<string, Operation>> };
const ajv = new Ajv2020({ strict: false, validateFormats: false });

/** How a request departs from the OpenAPI document. */
export function findDrift({ method, url, body }: Sent): string[] {
  const [, operations] =
    Object.entries(paths).find(([path]) => new RegExp(`^${path.replace(/\{\w+\}/g, "[^/]+")}$`).test(url.pathname)) ??
    [];
  const operation = operations?.[method.toLowerCase()];
  if (!operation) return [`no route ${method} ${url.pathname}`];
  const unknown = [...url.searchParams.keys()].filter((key) => !operation.parameters.some(({ name }) => name === key));
  const schema = operation.requestBody?.content["application/json"]?.schema;
  const fits = !schema || ajv.validate(schema, JSON.parse(body.toString()));
  return [...unknown.map((key) => `no parameter ${key}`), ...(fits ? [] : [ajv.errorsText()])];
}

/** The real API over HTTP, with a worker that acts on each sweep, run and alignment. `intercept` may answer in its stead. */
export async function serveApi(org: TestOrg, intercept: (request: Sent) => Response | undefined = () => undefined) {
  const api = createApi(() => org.services);
  const requests: Sent[] = [];
  let working = Promise.resolve();
  const server = createServer(async (incoming, outgoing) => {
    const { method = "GET", headers } = incoming;
    const sent = { method, url: new URL(incoming.url ?? "", url), body: await buffer(incoming) };
    requests.push(sent);
    const init = { method, headers: headers as Record<string, string>, body: method === "GET" ? null : sent.body };
    const response = intercept(sent) ?? (await api.request(sent.url, init as RequestInit));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.bytes());
    if (/\/(sweeps|runs|turns|alignments)$/.test(sent.url.pathname)) working = working.then(org.work);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await expect(working).resolves.toBeUndefined();
  });
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["ingest", "promote"] });
  return { url, key, requests, env: { CRIVO_URL: url, CRIVO_API_KEY: key } };
}
