import { hash } from "node:crypto";
import { isJsonObject, MAX_JSON_DEPTH, mapMembers, readJsonIn } from "../values/json.ts";
import { findInText } from "./find-in-text.ts";
import { declaredTypeOf, type Holder, MIN_BASE64_CHARS, readBytes } from "./forms.ts";
import { listAttachments, MEDIA_TYPE, splitAtReferences, writeReference } from "./reference.ts";
import { sniffType } from "./signatures.ts";

/** Attachments' bytes, by digest. */
export type Contents = Map<string, Buffer>;

type Place = { under: string; outer?: Holder | undefined; depth: number };

const WHOLE_MEDIA_TYPE = new RegExp(`^${MEDIA_TYPE}$`);

const IS_DIGIT = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+/\\,-]/.test(String.fromCharCode(code))));

/**
 * Takes every file out of a value, at any depth and inside JSON text too, and adds its bytes to `contents`. A reference
 * takes the place of its base64, and the rest stays. A value without any comes back as the very same value.
 */
export function detach<Value>(value: Value, contents: Contents = new Map()): Value {
  function keep(content: Buffer, declared: string | undefined): string {
    const digest = hash("sha256", content);
    contents.set(digest, content);
    return writeReference({ digest, media_type: chooseType(content, declared), bytes: content.length });
  }

  function visit(given: unknown, place: Place): unknown {
    if (typeof given === "string") return mayHoldBytes(given) ? visitText(given, place) : given;
    if (typeof given !== "object" || given === null) return given;
    const depth = place.depth + 1;
    if (!isJsonObject(given)) return mapMembers(given, (item) => visit(item, { ...place, depth }));
    const holder = { fields: given, under: place.under, outer: place.outer?.fields };
    return mapMembers(given, (member, key) => {
      const isText = typeof member === "string";
      if (isText ? !mayHoldBytes(member) : typeof member !== "object") return member;
      const content = isText || holdsNumbers(member) ? readBytes(holder, key) : undefined;
      if (content) return keep(content, declaredTypeOf(holder, place.outer?.under ?? ""));
      return visit(member, { under: key, outer: holder, depth });
    });
  }

  function visitText(text: string, place: Place): string {
    const data = readJsonIn(text, MAX_JSON_DEPTH - place.depth);
    if (data !== undefined) {
      const detached = visit(data, { ...place, depth: place.depth + 1 });
      return detached === data ? text : JSON.stringify(detached);
    }
    let [detached, done] = ["", 0];
    for (const { start, end, content, declared } of findInText(text)) {
      detached += text.slice(done, start) + keep(content, declared);
      done = end;
    }
    return detached + text.slice(done);
  }

  return visit(value, { under: "", depth: 0 }) as Value;
}

/** Those of `contents` that this JSON text still names, as after masking. */
export function contentsNamedIn(json: string, contents: Contents): Contents {
  if (contents.size === 0) return contents;
  const named = new Set(listAttachments(json).map(({ digest }) => digest));
  return new Map([...contents].filter(([digest]) => named.has(digest)));
}

/** The length of these files in base64, which is what they count for towards a limit. */
export function encodedSizeOf(contents: Contents): number {
  return contents.values().reduce((sum, { length }) => sum + Math.ceil(length / 3) * 4, 0);
}

/** Undoes `detach` in a text. A reference to what is not in `contents` stays. */
export function reattach(text: string, contents: Contents): string {
  const { found, rest } = splitAtReferences(text);
  const pieces = found.map(
    ({ before, attachment }) =>
      before + (contents.get(attachment.digest)?.toString("base64") ?? writeReference(attachment)),
  );
  return pieces.join("") + rest;
}

/** The bytes outrank the sender, who often calls every image a JPEG. Office files are zip archives, so there it knows more. */
function chooseType(content: Buffer, declared = ""): string {
  const [bare = ""] = declared.toLowerCase().split(";");
  const given = WHOLE_MEDIA_TYPE.test(bare) ? bare : undefined;
  const sniffed = sniffType(content);
  return (sniffed === "application/zip" ? (given ?? sniffed) : (sniffed ?? given)) ?? "application/octet-stream";
}

/** This runs on every text that anyone sends. It looks for a long run of base64, and skips most characters of prose. */
function mayHoldBytes(text: string): boolean {
  if (text.length < MIN_BASE64_CHARS) return false;
  for (let start = 0, at = MIN_BASE64_CHARS - 1; at < text.length; ) {
    if (!IS_DIGIT[text.charCodeAt(at)]) {
      start = at + 1;
      at += MIN_BASE64_CHARS;
    } else if (at-- === start) return true;
  }
  // What JSON makes of a Uint8Array.
  return (text[0] === "{" || text[0] === "[") && /"47\\*":/.test(text);
}

function holdsNumbers(value: unknown): boolean {
  const list = value as Record<string, unknown> | null;
  return typeof list?.[0] === "number" || list?.type === "Buffer";
}
