import { beforeEach, expect, test } from "vitest";
import { hideProgress, makeProject, startAgent } from "../testing/project.ts";
import { readReply } from "./read-reply.ts";

beforeEach(hideProgress);

const RUN = { output: "I could not tell.", tool_calls: [{ name: "search", result: "right" }] };
const JSON_RUN = JSON.stringify(RUN);

test.each([
  ["a log line before", `[INFO] ready\n${JSON_RUN}`],
  ["a log line after", `${JSON.stringify(RUN, null, 2)}\nDone in 3 s`],
  ["a log on the same line", `\u001b[32mloading...\u001b[0m${JSON_RUN}`],
  ["a log in JSON", `{"level": "info"}\n${JSON_RUN}`],
  ["NaN", '{"output": "No.", "metadata": {"confidence": NaN}}'],
  ["a cut", '{"sources": ["right", '],
  ["Python's repr", "{'output': 'No.', 'sources': ['right']}"],
  ["Node's inspect", "{\n  output: 'No.',\n  sources: [ 'right' ]\n}"],
  ["a code fence", `\`\`\`json\n{"output": "No.", "sources": ["right"]}\n\`\`\``],
  ["server-sent events", `data: ${JSON_RUN}\n\ndata: [DONE]`],
  ["a second encoding", JSON.stringify(JSON.stringify({ output: "No.", sources: ["right"] }, null, 1))],
  ["a list", `[${JSON_RUN}]`],
  ["a wrapper", `{"status": 200, "body": ${JSON_RUN}}`],
  ["a wrapper of text", JSON.stringify({ statusCode: 200, body: JSON_RUN })],
  ["bare messages", '[{"role": "tool", "content": "right"}, {"role": "assistant", "content": "No."}]'],
])("a run with %s is named as malformed", (_, text) => {
  expect(readReply(text)).toEqual({ issue: expect.stringContaining("its reply is malformed") });
});

test.each([
  "The output: 120 metres, messages: none.",
  "[1] says so, and {x} is a set.",
  'Send this:\n```json\n{"model": "m", "messages": []}\n```\nThat is all.',
  "",
])("the text %j is the output", (text) => {
  expect(readReply(`${text}\n`)).toEqual({ fields: { output: text } });
});

test("JSON is a run, or else the output", () => {
  expect(readReply(`\ufeff${JSON.stringify(RUN, null, 2)}\r\n`)).toEqual({ fields: RUN });
  expect(readReply('[{"output": 1}]')).toEqual({ fields: { output: [{ output: 1 }] } });
  expect(readReply(JSON.stringify({ output: JSON_RUN }))).toEqual({ fields: { output: JSON_RUN } });
});

test("a malformed reply stops an agent that never answered, and else fails its run", async () => {
  const project = makeProject(2);
  await expect(project.run({ command: `echo ready; echo '${JSON_RUN}'` })).rejects.toThrow(/malformed.*standard error/);
  const { url } = await startAgent(({ id }) => (id === "c0" ? "right" : `ready\n${JSON_RUN}`));
  expect(await project.run({ url, concurrency: 1 })).toMatchObject({ passed: 1, failed: 1 });
  expect(project.records()[1]).toMatchObject({ outcome: "error", errors: [expect.stringContaining("malformed")] });
});
