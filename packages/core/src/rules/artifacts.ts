import { isJsonObject } from "../values/json.ts";
import { isBlank } from "../values/read-value.ts";

const CONTENT_KEY = /^(contents?|text|data|body|value|bytes)$/i;
const SIZE_KEY = /^((file|content)_?)?(size|length|bytes)(_?bytes)?$/i;

/** Artifacts come by name with their content, or as a list of names or of `{name}`. */
export function namesOfSaved(artifacts: unknown): unknown[] {
  if (isJsonObject(artifacts) && !(typeof artifacts.name === "string" && "content" in artifacts)) {
    return Object.keys(artifacts).filter((name) => !isEmpty(artifacts[name]));
  }
  return [artifacts].flat().flatMap((entry) => (isEmpty(entry) ? [] : isJsonObject(entry) ? [entry.name] : [entry]));
}

/** An object may describe a file. Then its name and type are not its content. */
function isEmpty(artifact: unknown): boolean {
  if (isBlank(artifact) || !isJsonObject(artifact)) return isBlank(artifact);
  const under = (pattern: RegExp): unknown[] =>
    Object.entries(artifact).flatMap(([key, value]) => (pattern.test(key) ? [value] : []));
  if (under(SIZE_KEY).includes(0)) return true;
  const isElsewhere = !isBlank([artifact.url, artifact.uri, artifact.path]);
  const contents = under(CONTENT_KEY).filter((content) => content !== null || !isElsewhere);
  return contents.length > 0 && isBlank(contents);
}
