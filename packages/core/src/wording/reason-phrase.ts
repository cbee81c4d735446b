import { GAP_REASONS, type GapKey } from "./gaps.ts";
import { type Phrase, verbatim } from "./phrase.ts";

/** Crivo's own reasons are shorter. A sender's may be of any length, and would be slow to match. */
const MAX_CHARS = 1000;
/** Each parameter's name between two NULs, which no entry has. */
const PLACEHOLDERS = new Proxy({}, { get: (_, name: string) => `\0${name}\0` });

const PATTERNS = Object.entries(GAP_REASONS).map(([key, entry]) => {
  const text = typeof entry === "string" ? entry : entry(PLACEHOLDERS as never);
  const source = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\0(\w+)\0/g, "(?<$1>.*?)");
  return { key: key as GapKey, pattern: new RegExp(`^${source}$`, "s") };
});

/**
 * The phrase behind a gap's reason. Only the text is stored and shown to judges, and its parameters quote the run.
 * Taking them from the masked text leaves no second copy to mask or erase.
 */
export function reasonPhrase(reason: string): Phrase {
  const found = reason.length <= MAX_CHARS && PATTERNS.find(({ pattern }) => pattern.test(reason));
  if (!found) return verbatim(reason);
  const { key, pattern } = found;
  const params = pattern.exec(reason)?.groups;
  if (!params) return { key };
  return { key, params: { ...params, ...("issue" in params && { issue: reasonPhrase(params.issue ?? "") }) } };
}
