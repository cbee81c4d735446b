import type { Body } from "./protocol.ts";

export const TOKENS_PER_TEXT = 7;

/** Texts about returns point one way, and all others another. */
const embed = (text: unknown): number[] => (/return/i.test(JSON.stringify(text)) ? [1, 0, 0, 0] : [0, 1, 0, 0]);

/** OpenAI's and Gemini's embeddings. Undefined for any other path. */
export function answerEmbeddings(path: string, body: Body): { answer: object; tokens: number } | undefined {
  if (path.endsWith(":batchEmbedContents")) {
    return { answer: { embeddings: body.requests.map((one: unknown) => ({ values: embed(one) })) }, tokens: 0 };
  }
  if (!path.endsWith("/embeddings")) return undefined;
  const data = [body.input].flat().map((text, index) => {
    const vector = embed(text);
    const packed = Buffer.from(new Float32Array(vector).buffer).toString("base64");
    return { object: "embedding", index, embedding: body.encoding_format === "base64" ? packed : vector };
  });
  const tokens = data.length * TOKENS_PER_TEXT;
  const usage = { prompt_tokens: tokens, total_tokens: tokens };
  return { answer: { object: "list", model: body.model, data, usage }, tokens };
}
