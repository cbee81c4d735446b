import { detach } from "@crivo/core/attachments/detach";
import { judgeDefinitionSchema, pairwiseDefinitionSchema } from "@crivo/core/evaluators/definition";
import { snapshotOf } from "@crivo/core/memory/make-episode";
import { providerSettingsSchema } from "@crivo/core/providers/provider";
import { fileOf, picture } from "@crivo/core/testing/pictures";
import { expect, onTestFinished, test } from "vitest";
import { renderPair } from "../pairwise/render-pair.ts";
import { createJudgeClient } from "../providers/create-judge-client.ts";
import { startStandIn } from "../stand-in/start-stand-in.ts";
import { renderPrompt } from "./render-prompt.ts";

const [PNG, OTHER] = [picture(1), picture(2)];
const PDF = fileOf(Buffer.from(`%PDF-1.4\n${"1 0 obj\n".repeat(9)}`), "application/pdf");
const MODEL = { task: "Is it right?", provider: "main", model: "stand-in" };
const SEES = { attachments: ["images"] };

const judge = (prompt, more) =>
  judgeDefinitionSchema.parse({ ...MODEL, prompt, measures: [{ name: "ok", type: "boolean" }], ...more });
const image = (url) => ({ type: "image_url", image_url: { url } });
const asked = (...parts) => ({
  id: "run",
  agent: "browser",
  input: "What is this?",
  output: "A square.",
  messages: [{ role: "user", content: [{ type: "text", text: "What is this?" }, ...parts] }],
});
const userMessage = (...given) => renderPrompt(...given).prompt.messages[1];

test.each(["messages", "conversation", "tool_calls", "trajectory"])(
  "{{ %s }} has a placeholder for a tool's screenshot, and its words without escapes",
  (variable) => {
    const source = { type: "base64", media_type: "image/png", data: picture(0, 340).base64 };
    const content = [
      { type: "image", source },
      { type: "text", text: String.raw`{"city": "S\u00e3o Paulo"}` },
    ];
    const messages = [
      { role: "assistant", content: [{ type: "tool_use", id: "t", name: "screenshot", input: {} }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "t", content }] },
    ];
    const run = { id: "run", agent: "browser", messages };
    const message = userMessage(judge(`{{ ${variable} }}`), run);
    expect(message).toEqual({ role: "user", content: expect.stringContaining("[image/png, 347 kB, not shown]") });
    expect(message.content).toContain("São Paulo");
    expect(message.content.length).toBeLessThan(500);
    expect(userMessage(judge(`{{ ${variable} }}`), detach(run))).toEqual(message);
    expect(snapshotOf(run, { max_text_chars: 500 }).output).toMatch(/347 kB, not shown.*São Paulo/);
  },
);

test("a judge that sees gets what its prompt shows, once each, and nothing else", () => {
  const run = {
    ...asked(image(PNG.url), image(PNG.url), { type: "file", file: { file_data: PDF.url } }),
    metadata: { a: OTHER.url },
  };
  for (const prompt of ["{{ conversation }}", "{{ input }}"]) {
    const { content, attachments } = userMessage(judge(prompt, SEES), run);
    expect(attachments).toEqual([{ digest: PNG.digest, media_type: "image/png", bytes: 852, execution_id: "run" }]);
    expect(content).toMatch(/\[attachment 1: image\/png, 852 B\].*\[application\/pdf, 81 B, not shown\]/s);
  }
  expect(userMessage(judge("{{ output }}", SEES), run).attachments).toBeUndefined();
  expect(userMessage(judge("{{ input }}"), run).content).toContain("[image/png, 852 B, not shown]");
  expect(judge("{{ input }}")).not.toHaveProperty("attachments");
});

test("a judge that is to see an image and can't is not asked", () => {
  const codeOf = (run, more) => renderPrompt(judge("{{ input }}", { ...SEES, ...more }), run).code;
  const svg = fileOf(Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"></svg>'), "image/svg+xml");
  expect(codeOf(asked(image(svg.url)))).toBe("attachment_unsupported");
  expect(codeOf(asked(image("https://example.com/a.png")))).toBe("attachment_missing");
  expect(codeOf({ ...asked(), messages: [{ role: "user", content: "This?\n[image_url]" }] })).toBe(
    "attachment_missing",
  );
  expect(codeOf(asked(image("https://example.com/a.png")), { attachments: undefined })).toBeUndefined();

  const many = Array.from({ length: 23 }, (_, shade) => picture(shade));
  const run = asked(...many.map(({ url }) => image(url)));
  expect(codeOf(run)).toBe("attachments_too_large");
  const cut = userMessage(judge("{{ input }}", { ...SEES, truncate: true }), run);
  expect(cut.attachments.map(({ digest }) => digest)).toEqual(many.toSpliced(1, 3).map(({ digest }) => digest));
  expect(cut.content).toContain("3 others did not fit");
});

test("a pair's images follow the order in which its runs are shown", () => {
  const definition = pairwiseDefinitionSchema.parse({
    ...MODEL,
    ...SEES,
    kind: "pairwise",
    prompt: "{{ a.output }} {{ b.output }}",
  });
  const { prompts } = renderPair(definition, {
    baseline: { id: "old", output: PNG.url },
    candidate: { id: "new", output: OTHER.url },
  });
  const owners = ({ messages }) => messages[1].attachments.map(({ execution_id }) => execution_id);
  expect([owners(prompts.baseline_first), owners(prompts.candidate_first)]).toEqual([
    ["old", "new"],
    ["new", "old"],
  ]);
});

test.each([
  ["openai", "/v1", image(PNG.url), { type: "file", file: { filename: "Attachment 2.pdf", file_data: PDF.url } }],
  [
    "anthropic",
    "",
    { type: "image", source: { type: "base64", media_type: "image/png", data: PNG.base64 } },
    { type: "document", source: { type: "base64", media_type: "application/pdf", data: PDF.base64 } },
  ],
])("%s is sent the files in its own form, and nothing if one is gone", async (type, path, first, second) => {
  const standIn = await startStandIn(() => '{"rationale": "Fine.", "scores": {"ok": true}}');
  onTestFinished(() => standIn.close());
  const settings = providerSettingsSchema.parse({ type, base_url: standIn.url + path });
  const client = createJudgeClient({ settings, apiKey: "made-up", fetch });
  const definition = judge("{{ output }}", { attachments: ["images", "pdfs"] });
  const contents = new Map();
  const { messages } = renderPrompt(definition, detach({ ...asked(), output: [PNG.url, PDF.url] }, contents)).prompt;

  expect((await client.call(definition, messages, undefined, contents)).outcome.kind).toBe("verdict");
  const text = (words) => ({ type: "text", text: words });
  expect(standIn.requests[0].body.messages.at(-1)).toEqual({
    role: "user",
    content: [text(messages[1].content), text("Attachment 1:"), first, text("Attachment 2:"), second],
  });
  contents.delete(PDF.digest);
  const refused = await client.call(definition, messages, undefined, contents);
  expect(refused).toMatchObject({ outcome: { kind: "permanent", code: "attachment_missing" }, costUsd: "0" });
  expect(standIn.requests).toHaveLength(1);
});
