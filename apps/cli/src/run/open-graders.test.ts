import { once } from "node:events";
import { createServer } from "node:http";
import { ruleDefinitionSchema } from "@crivo/core/evaluators/definition";
import { providerEntrySchema } from "@crivo/core/governance/governance-file";
import { defineJudge, useStandIn, verdictOf } from "@crivo/judges/testing/fixtures";
import { expect, onTestFinished, test, vi } from "vitest";
import { openGraders } from "./open-graders.ts";

test("a judge with a memory is refused, rather than run without it", () => {
  const definition = defineJudge({ memory: "a".repeat(64) });
  expect(() => openGraders([{ name: "quality", definition }])).toThrow('"quality" has a memory');
});

test("a panel grades at each member's provider, and the next run asks only the member that failed", async () => {
  let status = 400;
  const first = await useStandIn(({ body }) => verdictOf(body.model === "a"));
  const second = await useStandIn(() => ({ text: verdictOf(true), status }));
  const [main, other] = [first, second].map(({ url }, at) =>
    providerEntrySchema.parse({ name: `p${at}`, type: "openai", base_url: `${url}/v1` }),
  );
  const others = [
    { provider: "p1", model: "b" },
    { provider: "p0", model: "c" },
  ];
  const measures = [{ name: "solved", type: "boolean" }];
  const definition = defineJudge({ provider: "p0", model: "a", measures, panel: { mode: "all", others } });
  const graders = openGraders([{ name: "quality", definition, providers: [main, other, main] }]);
  const gradeByPanel = (run) => graders.grade(run, { id: "a", user_goal: "Help" }, new AbortController().signal);

  const unsettled = await gradeByPanel({ output: "Done" });
  expect(unsettled.grades[0].verdict).toBe("unjudged");
  status = 200;
  const graded = await gradeByPanel(JSON.parse(JSON.stringify(unsettled)));
  expect([first.requests.length, second.requests.length]).toEqual([2, 2]);
  expect(graded.grades[0].verdict).toBe("passed");
  expect(graded.judgments[0]).toMatchObject({ split: true, votes: [{ rationale: "Because." }, { attempts: 2 }, {}] });
  expect(await gradeByPanel(graded)).toBe(graded);
});

async function serve(respond = (response) => response.end("ok")) {
  const seen = { port: 0, connections: 0 };
  const server = createServer((_, response) => respond(response)).on("connection", () => seen.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  seen.port = server.address().port;
  return seen;
}

async function grade(run, allow = undefined) {
  vi.stubEnv("CRIVO_OUTBOUND_ALLOW", allow);
  onTestFinished(() => void vi.unstubAllEnvs());
  const rules = [{ name: "open", type: "links", open: true }];
  const definition = ruleDefinitionSchema.parse({ kind: "rule", task: "Do its links open?", rules });
  const graders = openGraders([{ name: "links", definition }], async () => [{ address: "127.0.0.1", family: 4 }]);
  const given = { id: "a", user_goal: "Where is the form?" };
  return graders.grade(run, given, new AbortController().signal);
}

test.each(["127.0.0.1", "wiki.test"])("an agent's link to %s is opened only if that is allowed", async (host) => {
  const server = await serve();
  const refused = await grade({ output: `See http://${host}:${server.port}/page` });
  expect(server.connections).toBe(0);
  expect(refused.grades[0].verdict).toBe("unjudged");
  expect(JSON.stringify(refused.grades)).toContain(`add ${host} to CRIVO_OUTBOUND_ALLOW`);

  const allowed = await grade(refused, `other.test, ${host}`);
  expect(allowed.grades[0].verdict).toBe("passed");
  expect(await grade(allowed)).toBe(allowed);
});

test("a link that redirects to a private host is stopped there", async () => {
  const inner = await serve();
  const outer = await serve((response) =>
    response.writeHead(302, { location: `http://wiki.test:${inner.port}` }).end(),
  );
  await grade({ output: `See http://docs.test:${outer.port}/page` }, "docs.test");
  expect([outer.connections, inner.connections]).toEqual([1, 0]);
});

test("a list of allowed hosts that can't be read is refused with its cause", async () => {
  await expect(grade({ output: "" }, "http://wiki.test")).rejects.toMatchObject({
    code: "bad_usage",
    message: expect.stringContaining("Leave out the scheme"),
  });
});
