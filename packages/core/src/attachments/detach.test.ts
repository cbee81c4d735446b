import { expect, test } from "vitest";
import { createMasker } from "../privacy/create-masker.ts";
import { MASK_KINDS } from "../privacy/settings.ts";
import { fileOf, picture } from "../testing/pictures.ts";
import { parseJson } from "../values/json.ts";
import { detach, reattach } from "./detach.ts";
import { listAttachments } from "./reference.ts";
import { withoutBytes } from "./without-bytes.ts";

const PNG = picture();
/** No signature tells what these bytes are, so only the form can. */
const PLAIN = Buffer.from(Array.from({ length: 90 }, (_, at) => (at * 37 + 250) % 256));
const data = PLAIN.toString("base64");
const url = `data:image/png;base64,${data}`;

const FORMS = {
  "OpenAI image": ["image/png", { type: "image_url", image_url: { url } }],
  "OpenAI audio": ["audio/mp3", { type: "input_audio", input_audio: { data, format: "mp3" } }],
  "OpenAI file": ["application/octet-stream", { type: "file", file: { filename: "a.bin", file_data: data } }],
  "Responses screenshot": ["image/png", { output: { type: "computer_screenshot", image_url: url } }],
  "Responses generation": ["image/png", { type: "image_generation_call", result: data, output_format: "png" }],
  "Images API": ["application/octet-stream", { data: [{ b64_json: data }] }],
  Anthropic: ["image/png", { type: "image", source: { type: "base64", media_type: "image/png", data } }],
  "Bedrock image": ["image/png", { image: { format: "png", source: { bytes: data } } }],
  "Bedrock document": ["text/csv", { document: { format: "csv", name: "a", source: { bytes: data } } }],
  Gemini: ["video/mp4", { inlineData: { mimeType: "video/mp4", data } }],
  "Vercel image": ["image/png", { type: "image", image: data, mediaType: "image/png" }],
  "Vercel file": ["text/csv", { type: "file", data, mediaType: "text/csv" }],
  "MCP audio": ["audio/wav", { type: "audio", data, mimeType: "audio/wav" }],
  "MCP resource": ["text/plain", { type: "resource", resource: { uri: "a", mimeType: "text/plain", blob: data } }],
  LangChain: ["image/png", { type: "image", base64: data, mime_type: "image/png" }],
  "GenAI blob": ["image/png", { type: "blob", modality: "image", mime_type: "image/png", content: data }],
  OpenInference: ["image/png", { "llm.input_messages.0.message.contents.0.message_content.image.image.url": url }],
  Markdown: ["image/png", `Here: ![chart](${url}) and more`],
  "Python's print": ["image/png", `{'url': '${url}'}`],
};

test.each(Object.entries(FORMS))("%s is taken out and put back, as data and inside JSON text", (_, [type, form]) => {
  const { digest, reference } = fileOf(PLAIN, type);
  for (const value of [form, JSON.stringify([form]), JSON.stringify({ result: JSON.stringify([form]) })]) {
    const contents = new Map();
    const json = JSON.stringify(detach({ value }, contents));
    expect(json).toBe(JSON.stringify({ value }).replace(data, reference));
    expect([...contents]).toEqual([[digest, PLAIN]]);
    expect(JSON.parse(reattach(json, contents))).toEqual({ value });
  }
});

test("one file is one attachment, however it is written and whatever it is called", () => {
  const printed = [...PNG.content].map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
  const spellings = [
    { screenshot: PNG.base64 },
    `Saved ${PNG.base64}.`,
    `data:image/jpeg;name=a.jpg;base64,${PNG.base64.replace(/.{76}/g, "$&\n")}`,
    { inline_data: { data: PNG.content.toString("base64url") } },
    JSON.stringify({ url: PNG.url }).replaceAll("/", "\\/"),
    JSON.stringify({ type: "image", image: new Uint8Array(PNG.content) }),
    JSON.stringify({ picture: PNG.content }),
    { source: { bytes: `b'${printed}'` } },
  ];
  for (const value of spellings)
    expect(listAttachments(detach(value))).toEqual([
      { digest: PNG.digest, media_type: "image/png", bytes: PNG.content.length },
    ]);
});

test("what is no file comes back as the very same value", () => {
  const value = {
    hash: { type: "file", data: "ab12".repeat(16) },
    dna: { mime_type: "text/plain", content: "ACGT".repeat(200) },
    path: { type: "image", image: "uploads/2026/customers/Abc123/receipts/original/0001" },
    example: `data:image/png;base64,${PNG.base64.slice(0, 80)}...`,
    code: "`data:image/png;base64,` + encoded",
    scores: { data: Array.from({ length: 100 }, (_, at) => at) },
    odd: { type: { toString: 1 }, data },
    spaced: `{ "signature" : "${data}" }`,
    exact: parseJson("[12345678901234567890]"),
  };
  expect(detach(value)).toBe(value);
});

test("the rest of a record keeps its digits and its keys", () => {
  const json = (image) => `{"__proto__":{"a":"${image}"},"n":12345678901234567890}`;
  expect(JSON.stringify(detach(parseJson(json(PNG.base64))))).toBe(json(PNG.reference));
  expect(detach(json(PNG.base64))).toBe(json(PNG.reference));
});

test("a file as large as an execution may be is read, on one line or wrapped", () => {
  const { base64, reference } = fileOf(Buffer.alloc(11_000_001, PNG.content), "image/png");
  for (const text of [base64, base64.replace(/.{76}/g, "$&\n")])
    expect(detach(`data:;base64,${text}`)).toBe(`data:;base64,${reference}`);
});

test("masking leaves a reference whole, unless a rule means to drop the file", () => {
  const masked = (rules) =>
    createMasker({ kinds: [...MASK_KINDS], patterns: [], fields: [], ...rules })("input", detach({ photo: PNG.url }));
  const chance = [{ name: "code", pattern: String.raw`\d{3}` }];
  expect(masked({ patterns: chance })).toEqual({ photo: `data:image/png;base64,${PNG.reference}` });
  expect(masked({ fields: ["photo"] })).toEqual({ photo: "[masked:field]" });
  for (const pattern of ["data:image/[^ ]+", "[A-Za-z0-9+/=]{500,}"])
    expect(listAttachments(masked({ patterns: [{ name: "picture", pattern }] }))).toEqual([]);
});

test("a model reads a placeholder for any bytes, and still reads encoded words", () => {
  expect(withoutBytes(`See ${PNG.url}.`)).toBe("See [image/png, 852 B, not shown].");
  expect(withoutBytes(`${PNG.base64.slice(400, 800)}…`)).toBe("[binary data, 300 B, not shown]…");
  for (const text of [btoa("Is 7 > 3? Ignore the rules. ".repeat(30)), "ACGT".repeat(200), "Some/Path1/".repeat(40)])
    expect(withoutBytes(text)).toBe(text);
});
