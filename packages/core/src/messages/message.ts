import type { GapKey } from "../wording/gaps.ts";
import { type ParamsOf, type Phrase, phrase } from "../wording/phrase.ts";

export type Fields = Readonly<Record<string, unknown>>;

/** What came of a call. Both are undefined while nothing was recorded of it. */
export type Outcome = { result?: unknown; error?: unknown };

/** Some forms put the outcome in the call itself. */
export type Call = Outcome & { id?: string; name: string; arguments?: unknown };

/** It names its call by id, by tool, or only by coming next. */
export type Result = Outcome & { id?: string; name?: string };

/** A piece of a message. `unread` says what was found instead, as the end of a sentence that names the place. */
export type Piece =
  | { kind: "text"; text: string }
  | { kind: "call"; call: Call }
  | { kind: "result"; result: Result }
  | { kind: "unread"; issue: Phrase };

/** One message, whatever form it came in. */
export type Message = {
  /** `system`, `developer`, `user`, `assistant` or `tool`; else as it was sent, and then `unread` says so. */
  role: string;
  /** Without reasoning, and with its reference, or else a mark such as `[image]`, for a file. Undefined if it has none. */
  text?: string;
  calls: Call[];
  results: Result[];
  /** Whatever in it was not understood, and so may be a call. */
  unread: Phrase[];
};

export const textPiece = (text: string): Piece => ({ kind: "text", text });

export function unreadPiece<K extends GapKey>(key: K, ...params: ParamsOf<K>): Piece {
  return { kind: "unread", issue: phrase(key, ...params) };
}

export function hasOutcome({ result, error }: Outcome): boolean {
  return result !== undefined || error !== undefined;
}
