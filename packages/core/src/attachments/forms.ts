// Where agents put a file's bytes, other than in a data URL.

import { isJsonObject } from "../values/json.ts";

type Fields = Readonly<Record<string, unknown>>;

/** An object, the key that it stands under, and the object that has that key. */
export type Holder = { fields: Fields; under: string; outer?: Fields | undefined };

/** Shorter base64 is no file: the smallest GIF has this many characters. */
export const MIN_BASE64_CHARS = 48;
/** Where the form leaves a doubt, a shorter text may as well be an id or a path. */
export const MIN_DOUBTFUL_CHARS = 256;

/** In any spelling: `mime_type`, `mimeType`. */
const TYPE_KEY = /^(media|mime|content|(image|audio|document)_mime)_?type$|^mime$/i;
const BASE64_KEY =
  /^(base64(_?(data|image))?|b64_json|(\w+_)?(image|audio|file|screenshot)_?(base64|b64)|file_?data)$/i;
const PART_TYPE = /^((input|output)_)?(image|audio|video|file|document|media|binary)([-_]data)?$/;
const CONTENT_KEY = /^(data|content|bytes|blob|body|image|audio|video|file)$/;

const isPart = (type: unknown): boolean => typeof type === "string" && PART_TYPE.test(type);

/** Whether the form says that this member is a file's bytes. */
function isNamedBytes({ fields, under }: Holder, key: string): boolean {
  const { type } = fields;
  if (BASE64_KEY.test(key)) return true;
  // Bedrock.
  if (key === "bytes") return under === "source";
  // MCP's resources.
  if (key === "blob") return findDeclared(fields) !== undefined;
  // OpenAI's Responses API.
  if (key === "result") return type === "image_generation_call";
  // OpenTelemetry's GenAI conventions.
  if (key === "content") return type === "blob" || fields.encoding === "base64";
  if (key !== "data" && key !== "image") return false;
  // Anthropic and LangChain; Gemini and OpenAI's audio; MCP and Vercel.
  return (
    [type, fields.source_type, fields.encoding].includes("base64") ||
    /^(inline_?data|(input_)?audio)$/i.test(under) ||
    (isPart(type) && findDeclared(fields) !== undefined)
  );
}

function mayBeBytes({ fields }: Holder, key: string): boolean {
  if (!CONTENT_KEY.test(key)) return false;
  const declared = findDeclared(fields);
  return declared === undefined ? isPart(fields.type) : !/^text\/|json|xml/.test(declared);
}

/** The bytes of a member that holds a file. */
export function readBytes(holder: Holder, key: string): Buffer | undefined {
  const value = holder.fields[key];
  const isNamed = isNamedBytes(holder, key);
  // Node's own way of writing a Buffer.
  if (isJsonObject(value) && value.type === "Buffer") return fromNumbers(value.data);
  if (!isNamed && !mayBeBytes(holder, key)) return undefined;
  if (typeof value !== "string") return fromNumbers(isJsonObject(value) && "0" in value ? Object.values(value) : value);
  if (/^b['"]/.test(value)) return fromPython(value);
  return value.length >= (isNamed ? MIN_BASE64_CHARS : MIN_DOUBTFUL_CHARS) ? fromBase64(value) : undefined;
}

/** In either alphabet, on one line or wrapped. Undefined if any of the text would be lost. */
export function fromBase64(text: string): Buffer | undefined {
  const digits = text.replace(/\r?\n/g, "").replace(/={1,2}$/, "");
  if (/[^\w+/-]/.test(digits)) return undefined;
  const content = Buffer.from(digits, "base64");
  return content.toString("base64url").slice(-4) === digits.slice(-4).replaceAll("+", "-").replaceAll("/", "_")
    ? content
    : undefined;
}

function fromNumbers(list: unknown): Buffer | undefined {
  if (!Array.isArray(list) || list.length < MIN_BASE64_CHARS) return undefined;
  return list.every((byte) => Number.isInteger(byte) && byte >= 0 && byte < 256) ? Buffer.from(list) : undefined;
}

const PYTHON_ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** What `json.dumps(…, default=str)` makes of bytes, which is how boto3's messages get recorded. */
function fromPython(text: string): Buffer | undefined {
  if (text.length < MIN_BASE64_CHARS || text.at(-1) !== text[1] || /[^ -~]/.test(text)) return undefined;
  const toByte = (_: string, hex: string | undefined, sign: string): string =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (PYTHON_ESCAPES[sign] ?? sign);
  return Buffer.from(text.slice(2, -1).replace(/\\(?:x([\da-f]{2})|(.))/g, toByte), "latin1");
}

function findDeclared(fields: Fields): string | undefined {
  const key = Object.keys(fields).find((one) => TYPE_KEY.test(one) && typeof fields[one] === "string");
  return key && (fields[key] as string);
}

/** The media type that the sender gave, or that follows from the kind of part and its format. */
export function declaredTypeOf({ fields, under, outer = {} }: Holder, outerUnder: string): string | undefined {
  const declared = findDeclared(fields) ?? findDeclared(outer);
  if (declared) return declared;
  const format = fields.format ?? fields.output_format ?? outer.format;
  const kind = /image|audio|video/.exec(JSON.stringify([fields.type, fields.modality, under, outerUnder]))?.[0];
  if (typeof format !== "string") return kind && `${kind}/unknown`;
  return `${kind ?? (/^(csv|html|md|txt)$/.test(format) ? "text" : "application")}/${format}`;
}
