import type { ProviderConnection } from "../types.ts";

/** Local servers take any key, so a short one may be an ordinary word, or the very label that a verdict gives. */
const MIN_KEY_LENGTH_IN_REPLY = 16;

/** Some servers echo their caller's key, as it is or inside a JSON string. */
export function hideKey(text: string, { apiKey }: ProviderConnection): string {
  const key = apiKey?.trim();
  if (!key) return text;
  const escaped = JSON.stringify(key).slice(1, -1);
  const spellings = new Set([key, escaped, escaped.replaceAll("/", "\\/")]);
  return [...spellings].reduce((rest, spelling) => rest.replaceAll(spelling, "[api_key]"), text);
}

/** For what a reply says and what it calls itself, which are stored and shown. */
export function hideKeyInReply(text: string | null, connection: ProviderConnection): string | null {
  const isSecret = (connection.apiKey?.trim().length ?? 0) >= MIN_KEY_LENGTH_IN_REPLY;
  return text && isSecret ? hideKey(text, connection) : text;
}
