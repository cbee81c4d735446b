import { z } from "zod";
import type { ChatModel, ReplyFormat, Usage } from "../types.ts";
import type { OutgoingMessage } from "./attach-files.ts";

/** A model's answer, in a form common to both APIs. */
export type Reply = {
  text: string | null;
  /** What came in fields or blocks of its own. The text may hold more. */
  reasoning: string[];
  ending: "normal" | "cut_off" | "refused" | "failed" | "other";
  /** The provider's own word for the ending, or the text of its refusal. */
  endingDetail: string;
  model: string | null;
  usage: Usage | null;
};

/** All that differs between one provider's API and another's. */
export type Protocol = {
  requestIdHeader: string;
  buildParameters(model: ChatModel, format: ReplyFormat): Record<string, unknown>;
  /** Throws the SDK's error unless the status is 2xx. */
  send(parameters: Record<string, unknown>, messages: OutgoingMessage[], signal: AbortSignal): Promise<Response>;
  /** Undefined if the body is not a reply of this API. */
  readReply(body: unknown): Reply | undefined;
  /** Absent if the API has no embeddings. */
  sendTexts?(parameters: Record<string, unknown>, texts: string[], signal: AbortSignal): Promise<Response>;
};

export const tokenCountSchema = z.int().min(0).max(500_000_000);

/** For a count that only some servers give. One that can't be read must not void the others. */
export const extraCountSchema = tokenCountSchema.catch(0);

/** For reasoning, which has no standard form. A form that can't be read must not void the reply. */
export const thoughtSchema = z.string().catch("");

/** Both SDKs refuse to start without a key, or look for one in the environment. This one is never sent. */
export const NO_KEY = "none";

export function withoutUnset(parameters: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(parameters).filter(([, value]) => value !== undefined));
}

/** An SDK adds the headers in this variable to every request, and has no option against it. It reads it once, in `create`. */
export function withoutVariable<Client>(name: string, create: () => Client): Client {
  const value = process.env[name];
  delete process.env[name];
  try {
    return create();
  } finally {
    if (value !== undefined) process.env[name] = value;
  }
}
