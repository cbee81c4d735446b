import { isJsonObject, MAX_JSON_DEPTH, readJsonIn, toText } from "../values/json.ts";
import type { SeenKind } from "./reference.ts";
import { listAttachments } from "./reference.ts";

const IMAGE_PART = /^((input|output)_)?image(_url|_file)?$|^computer_screenshot$/;
const FILE_PART = /^((input|output)_)?(file|document)(_url)?$|^(blob|uri|media)$/;
/** Bedrock's and Gemini's parts have no type. */
const FILE_KEY = /^(document|inline_?data|file_?data)$/i;
/** What a trace's message has in place of such a part. */
const MARK = /^\[(image|image_url|input_image|blob|uri)\]$/m;
/** Langfuse's SDK uploads the bytes apart, and leaves this. */
const UPLOADED = /@@@langfuseMedia:type=(image\/|application\/pdf)/;

/**
 * The kinds of file that a value speaks of without their bytes: by an address, by a provider's id, or masked. Crivo
 * fetches none of them.
 */
export function findAbsent(value: unknown, depth: number = MAX_JSON_DEPTH): SeenKind[] {
  if (typeof value === "string") {
    const data = readJsonIn(value, depth);
    const uploaded = UPLOADED.exec(value)?.[1];
    if (uploaded) return [uploaded === "image/" ? "images" : "pdfs"];
    return data === undefined ? [] : findAbsent(data, depth - 1);
  }
  if (typeof value !== "object" || value === null) return [];
  const isMarked = (text: unknown): boolean => typeof text === "string" && MARK.test(text);
  if (
    isJsonObject(value) &&
    (("role" in value && isMarked(value.content)) || (value.type === "text" && isMarked(value.text)))
  )
    return ["images"];
  const kind = isJsonObject(value) ? kindOf(value) : undefined;
  if (kind) return listAttachments(value).length > 0 ? [] : [kind];
  return Object.values(value).flatMap((member) => findAbsent(member, depth - 1));
}

function kindOf(part: Record<string, unknown>): SeenKind | undefined {
  const type = typeof part.type === "string" ? part.type : "";
  if (IMAGE_PART.test(type) || (isJsonObject(part.image) && "source" in part.image)) return "images";
  const isFile = type
    ? FILE_PART.test(type)
    : Object.keys(part).some((key) => FILE_KEY.test(key) && isJsonObject(part[key]));
  const said = isFile ? toText(part) : "";
  if (/"image\/|"modality":"image"/.test(said)) return "images";
  return /["/.]pdf"/i.test(said) ? "pdfs" : undefined;
}
