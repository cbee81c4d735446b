import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, STATUS_CODES } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { embedByWords } from "./embed-by-words.ts";
import {
  type ScriptedReply,
  withUsageFor,
  writeAnthropicReply,
  writeEmbeddings,
  writeError,
  writeOpenAiReply,
} from "./stand-in-replies.ts";

/** `prompt` is the text of every message, the system's first, joined by line breaks. */
export type StandInRequest = { prompt: string; body: Record<string, unknown>; headers: IncomingHttpHeaders };

export type StandInReply = string | ScriptedReply;

export type StandInAnswer = (request: StandInRequest) => StandInReply | Promise<StandInReply>;

/** The `base_url` is `url + "/v1"` for a provider of type `openai`, and `url` for `anthropic`. */
export type StandIn = { url: string; requests: StandInRequest[]; embedded: string[][]; close(): Promise<void> };

/** A vector for each text, or a failure. */
export type StandInEmbedder = (texts: string[], dimensions?: number) => number[][] | { status: number };

type HttpReply = { status: number; headers?: Record<string, string>; body: object };

const ROUTES = new Map([
  ["/v1/chat/completions", { write: writeOpenAiReply, idHeader: "x-request-id" }],
  ["/v1/messages", { write: writeAnthropicReply, idHeader: "request-id" }],
]);

const requestSchema = z.looseObject({
  model: z.string(),
  system: z.string().optional(),
  messages: z.array(
    z.looseObject({
      role: z.string(),
      content: z.union([z.string(), z.array(z.looseObject({ text: z.string().optional() }))]),
    }),
  ),
});

const embeddingRequestSchema = z.object({
  model: z.string(),
  input: z.array(z.string()),
  dimensions: z.int().optional(),
});

/** Serves OpenAI's and Anthropic's APIs on loopback, with `answer` in the place of a model. */
export async function startStandIn(answer: StandInAnswer, embed: StandInEmbedder = embedByWords): Promise<StandIn> {
  const requests: StandInRequest[] = [];

  const embedded: string[][] = [];

  function respondWithVectors(sent: unknown): HttpReply {
    const body = embeddingRequestSchema.safeParse(sent).data;
    if (!body) return { status: 400, body: writeError("The stand-in takes JSON with a model and a list of texts") };
    embedded.push(body.input);
    const given = embed(body.input, body.dimensions);
    if (Array.isArray(given)) return { status: 200, body: writeEmbeddings(given, body.model) };
    return { status: given.status, body: writeError(STATUS_CODES[given.status] ?? "Error") };
  }

  async function respond(incoming: IncomingMessage): Promise<HttpReply> {
    if (incoming.url === "/v1/embeddings") return respondWithVectors(await json(incoming).catch(() => undefined));
    const route = ROUTES.get(incoming.url?.split("?")[0] ?? "");
    if (!route) return { status: 404, body: writeError(`The stand-in serves ${[...ROUTES.keys()].join(" and ")}`) };
    const body = requestSchema.safeParse(await json(incoming).catch(() => undefined)).data;
    if (!body) return { status: 400, body: writeError("The stand-in takes JSON with a model and messages of text") };

    const texts = [
      ...(body.system === undefined ? [] : [body.system]),
      ...body.messages.flatMap(({ content }) =>
        typeof content === "string" ? content : content.flatMap(({ text }) => text ?? []),
      ),
    ];
    const request = { prompt: texts.join("\n"), body, headers: incoming.headers };
    const id = `stand-in-${requests.push(request)}`;
    const given = await answer(request);
    const reply = withUsageFor(request.prompt, typeof given === "string" ? { text: given } : given);
    const status = reply.status ?? 200;
    return {
      status,
      headers: { [route.idHeader]: id, ...reply.headers },
      body:
        status === 200
          ? route.write({ ...reply, model: reply.model ?? body.model }, id)
          : writeError(reply.text ?? STATUS_CODES[status] ?? "Error"),
    };
  }

  const server = createServer(async (incoming, response) => {
    const { status, headers, body } = await respond(incoming).catch(
      (error): HttpReply => ({ status: 500, body: writeError(`The stand-in's script failed: ${error}`) }),
    );
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    embedded,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
