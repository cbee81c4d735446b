import { z } from "zod";
import { toText } from "../values/json.ts";

export const attachmentDigestSchema = z.string().regex(/^[\da-f]{64}$/);

/** An image or another file that was sent inside an execution. */
export const attachmentSchema = z.object({
  digest: attachmentDigestSchema.describe("SHA-256 of its bytes, in hex."),
  media_type: z.string(),
  bytes: z.int(),
});
export type Attachment = z.output<typeof attachmentSchema>;

export const MEDIA_TYPE = String.raw`[a-z]{1,20}/[\w.+-]{1,100}`;

/** The images that every browser shows and both providers take. None can hold a script. */
export const PLAIN_IMAGE_TYPES: ReadonlySet<string> = new Set(["image/png", "image/jpeg", "image/gif", "image/webp"]);

/** What a judge can be given. */
export const SEEN_KINDS = ["images", "pdfs"] as const;
export type SeenKind = (typeof SEEN_KINDS)[number];

const OPENING = "[attachment:";
/** The start of a data URL, up to its content. */
export const DATA_URL_HEAD = String.raw`data:[\w.+/-]{0,121}(?:;[\w-]{1,40}=[^;,"]{1,200}){0,4};base64,`;
const REFERENCE = new RegExp(String.raw`\[attachment:(${MEDIA_TYPE});(\d{1,10});([\da-f]{64})\]`, "g");
const ENDS_IN_HEAD = new RegExp(`${DATA_URL_HEAD}$`, "i");

/** What stands where the base64 stood. JSON escapes none of it, so it reads the same at any depth of nested text. */
export function writeReference({ media_type, bytes, digest }: Attachment): string {
  return `${OPENING}${media_type};${bytes};${digest}]`;
}

/** A text as its references, each with the text before it, and then the rest. */
export function splitAtReferences(text: string): { found: { before: string; attachment: Attachment }[]; rest: string } {
  const found = [];
  let done = 0;
  for (const match of text.includes(OPENING) ? text.matchAll(REFERENCE) : []) {
    const [whole, media_type = "", bytes, digest = ""] = match;
    found.push({ before: text.slice(done, match.index), attachment: { digest, media_type, bytes: Number(bytes) } });
    done = match.index + whole.length;
  }
  return { found, rest: text.slice(done) };
}

/** Those that a value names, each once, in their order. Anyone can write a reference, so it proves nothing. */
export function listAttachments(value: unknown): Attachment[] {
  const { found } = splitAtReferences(toText(value ?? ""));
  return [...new Map(found.map(({ attachment }) => [attachment.digest, attachment])).values()];
}

/** Puts words for a reader in the place of each reference, and of the data URL round it. */
export function nameAttachments(text: string, name: (attachment: Attachment) => string = placeholderFor): string {
  const { found, rest } = splitAtReferences(text);
  return found.map(({ before, attachment }) => before.replace(ENDS_IN_HEAD, "") + name(attachment)).join("") + rest;
}

export function placeholderFor(attachment: Pick<Attachment, "media_type" | "bytes">): string {
  return `[${describeAttachment(attachment)}, not shown]`;
}

export function describeAttachment({ media_type, bytes }: Pick<Attachment, "media_type" | "bytes">): string {
  const [unit, size] = bytes < 1000 ? ["B", 1] : bytes < 999_500 ? ["kB", 1000] : ["MB", 1_000_000];
  return `${media_type}, ${Number((bytes / size).toPrecision(3))} ${unit}`;
}
