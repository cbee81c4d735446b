// These run on whatever anyone sends, so each begins only at a boundary or is bounded, and takes linear time.
import { isIP } from "node:net";
import type { MaskKind } from "./settings.ts";

export type Stretch = readonly [start: number, end: number];
export type Detector = (text: string) => Stretch[];

/** A pattern with a group hides that group only. */
function matching(pattern: RegExp, isReal: (found: string) => boolean = () => true): Detector {
  const global = new RegExp(pattern, `${pattern.flags}gd`);
  return (text) =>
    [...text.matchAll(global)]
      .map(({ indices }) => (indices?.[1] ?? indices?.[0]) as Stretch)
      .filter((stretch) => isReal(text.slice(...stretch)));
}

const SECRET_NAME =
  "(?:api[_-]?key|secret(?:[_-]?(?:access[_-]?)?key)?|passw(?:or)?d|(?:access|auth|refresh|session)[_-]?token|private[_-]?key)";

/** A field whose whole value is a secret, whatever that looks like. */
export const SECRET_FIELD = new RegExp(`(?:${SECRET_NAME}|authorization|cookie)$`, "i");

const SECRETS = [
  /(?<![\w-])(?:sk-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza|hf_|npm_|crivo_(?=[\w-]{43}))[\w-]{16,}/,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
  // A key that was cut short has no last line.
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{1,40}-----|$)/,
  /\bbearer ([\w.~+/-]{16,}=*)/i,
  /\bauthorization: ?basic ([\w+/]+=*)/i,
  /:\/\/[^\s:/@]{0,200}:([^\s/@]{1,200})@/,
  new RegExp(String.raw`${SECRET_NAME}\\?["']? {0,3}[:=] {0,3}\\?["']?([^\s"'\\&,;]{6,})`, "i"),
];

/** From the @ outwards, since an address may stand in text that has no spaces. */
const EMAIL = /@(?<=([\p{L}\p{N}][\p{L}\p{N}._%+'-]{0,63})@)(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}/gu;

function findEmails(text: string): Stretch[] {
  return [...text.matchAll(EMAIL)].map(({ 0: rest, 1: local = "", index }) => [
    index - local.length,
    index + rest.length,
  ]);
}

/** Luhn's check, ISO/IEC 7812-1. */
function isCard(found: string): boolean {
  const digits = [...found.replace(/\D/g, "")].reverse().map(Number);
  const sum = digits.reduce((total, digit, at) => total + (at % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit), 0);
  return sum % 10 === 0;
}

/** Looking ahead, so that four digits before or after a number don't hide it. */
const CARDS = [
  /(?<![\w]|\d\.)(?=([2-6]\d{12,18})(?!\w))/,
  /(?<!\w)(?=([2-6]\d{3}(?:[ -]\d{4}){3})(?!\w))/,
  /(?<!\w)(?=(3\d{3}[ -]\d{6}[ -]\d{4,5})(?!\w))/,
];

/** The check of ISO 13616. */
function isIban(found: string): boolean {
  const compact = found.replaceAll(" ", "");
  const digits = [...(compact.slice(4) + compact.slice(0, 4))].map((one) => Number.parseInt(one, 36));
  return compact.length >= 15 && BigInt(digits.join("")) % 97n === 1n;
}

/** A short word in capitals after the number looks like its last group, so it is tried without that too. */
const IBANS = [
  /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/,
  /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}\b/,
  /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){1,6} ?\d{1,4}\b/,
];

const PHONES = [
  /(?<![\w+])\+[1-9](?:[ .()-]{0,2}\d){7,14}(?!\d)/,
  /(?<![\w.-])(?:1[ .-])?(?:\([2-9]\d\d\) ?|[2-9]\d\d[ .-])\d{3}[ .-]\d{4}(?![\w-])/,
];

const IP_ADDRESSES = [
  /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)/,
  /(?<![\w:])[\da-f]{4}(?::[\da-f]{0,4}){2,7}(?<=[\da-f]|::)(?!\w)/i,
];

export const DETECTORS: Record<MaskKind, Detector[]> = {
  secret: SECRETS.map((pattern) => matching(pattern)),
  email: [findEmails],
  card: CARDS.map((pattern) => matching(pattern, isCard)),
  iban: IBANS.map((pattern) => matching(pattern, isIban)),
  phone: PHONES.map((pattern) => matching(pattern)),
  ip_address: IP_ADDRESSES.map((pattern) => matching(pattern, (found) => isIP(found) > 0)),
  us_ssn: [matching(/(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?![\w-])/)],
};
