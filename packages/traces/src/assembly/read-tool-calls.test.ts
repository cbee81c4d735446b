import { expect, test } from "vitest";
import { assemble } from "../testing/assemble.ts";
import { agent, chat, span, tool } from "../testing/spans.ts";

const asks = (id, given) =>
  chat("", {
    "gen_ai.output.messages": [
      { role: "assistant", parts: [{ type: "tool_call", id, name: "pay", arguments: given }] },
    ],
  });
const ran = (id, given) =>
  tool("pay", { "gen_ai.tool.call.id": id, "gen_ai.tool.call.arguments": given, "gen_ai.tool.call.result": "ok" });
const callsOf = (...spans) => assemble([span(1, 0, agent()), ...spans]).tool_calls;

test("a call that runs under another id counts once, and a different call is never taken for it", () => {
  expect(callsOf(span(2, 1, asks("a", { n: 1 })), span(3, 1, ran("own", { n: 1 })))).toMatchObject([{ result: "ok" }]);
  expect(callsOf(span(2, 1, asks("a", { n: 1 })), span(3, 1, ran("own", { n: 2 })))).toHaveLength(2);
  expect(callsOf(span(2, 1, ran("own", { n: 1 })), span(3, 1, asks("a", { n: 1 })))).toHaveLength(2);
});

test("a second span for one call adds its failure, and no call", () => {
  const failed = { status: { code: 2, message: "Declined" } };
  expect(callsOf(span(2, 1, tool("bank.pay")), span(3, 2, tool("pay"), failed))).toEqual([
    { name: "bank.pay", error: "Declined" },
  ]);

  const mcp = tool("pay", { "mcp.method.name": "tools/call" });
  const { startTimeUnixNano, endTimeUnixNano } = span(2, 1);
  const own = span(2, 1, tool("mcp__bank__pay"));
  expect(callsOf(own, span(3, 1, mcp, { startTimeUnixNano, endTimeUnixNano }))).toHaveLength(1);
  expect(callsOf(own, span(3, 1, mcp))).toHaveLength(2);
});

test("a subagent's call of the tool that started it is a call of its own", () => {
  expect(callsOf(span(2, 1, tool("task")), span(3, 2, agent()), span(4, 3, tool("task")))).toHaveLength(2);
});
