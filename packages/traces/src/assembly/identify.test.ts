import { expect, test } from "vitest";
import { assemble } from "../testing/assemble.ts";
import { chat, span } from "../testing/spans.ts";

test("a framework's own version is not the agent's, but that of a user's own tracer is", () => {
  const resource = { "service.name": "shop", "service.version": "1.26.0" };
  const versionBy = (scope) => assemble([span(1, 0, chat("a"))], resource, scope).version;
  expect(versionBy({ name: "agent_framework", version: "1.26.0" })).toBeUndefined();
  expect(versionBy({ name: "agent_framework", version: "1.27.0" })).toBe("1.26.0");
  expect(versionBy({ name: "shop", version: "1.26.0" })).toBe("1.26.0");
});

test("a span that only its sender knows for an agent leaves the run its service's name", () => {
  const spans = [span(1, 0, { agent_name: "inner", "agent.name": "inner", final_result: "b" }), span(2, 1, chat("a"))];
  expect(assemble(spans, undefined, { name: "pydantic-ai" })).toMatchObject({ agent: "support", output: "b" });
});
