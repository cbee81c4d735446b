// biome-ignore lint/suspicious/noExplicitAny: the providers' SDKs write these requests.
export type Body = any;

export type Tool = { name: string; schema?: { properties?: Record<string, Body>; required?: string[] } };
export type ModelCall = { id: string; name: string; arguments: object };

export type Reply = { id: string; model: string; text?: string; calls: ModelCall[]; input: number; output: number };

/** A server-sent event; `event` is its name, where the API gives one. */
export type Event = { event?: string; data: unknown };

/** One provider's API, written from its own reference. */
export type Protocol = {
  path: RegExp;
  toolsOf(body: Body): Tool[];
  isStream(body: Body, path: string): boolean;
  whole(reply: Reply): object;
  streamed(reply: Reply): Event[];
};

/** So that a stream's text comes in more than one piece. */
export const halves = (text: string): string[] => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

export const named = (data: { type: string } & Record<string, unknown>): Event => ({ event: data.type, data });
