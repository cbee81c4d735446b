import { splitAtReferences, writeReference } from "../attachments/reference.ts";
import type { Detector, Stretch } from "../detection/matching.ts";
import { placeholderOf } from "../detection/placeholder.ts";
import { compilePattern } from "../rules/safe-matching.ts";
import { DETECTORS } from "./detectors.ts";
import type { MaskingRules } from "./settings.ts";

export const FIELD_RULE = "field";

/** Stands for an attachment's base64, after this much of the text before it. */
const ANY_BASE64 = "Aa0".repeat(700);
const CONTEXT_CHARS = 200;

function detectorOf(pattern: string): Detector {
  const compiled = compilePattern(pattern, true);
  return (text) => {
    const found: Stretch[] = [];
    for (const matcher = compiled.matcher(text); matcher.find(); ) found.push([matcher.start(), matcher.end()]);
    return found.filter(([start, end]) => end > start);
  };
}

/**
 * Every rule sees the text as it came, and what overlaps is hidden as one, so the rules' order can't expose anything.
 * Masking twice changes nothing more.
 */
export function createTextMasker({ kinds, patterns }: MaskingRules): (text: string) => string {
  const own = patterns.map(({ name, pattern }) => ({ name, detect: detectorOf(pattern) }));
  const rules = [...kinds.flatMap((name) => DETECTORS[name].map((detect) => ({ name, detect }))), ...own];
  const names = new Set([FIELD_RULE, ...rules.map(({ name }) => name)]);
  const placeholder = new RegExp(String.raw`(\[masked:(?:${[...names].join("|")})\])`);

  function maskPlain(text: string): string {
    const found = rules.flatMap(({ name, detect }) => detect(text).map(([start, end]) => ({ name, start, end })));
    let [masked, done] = ["", 0];
    for (const { name, start, end } of found.sort((a, b) => a.start - b.start)) {
      if (start >= done) masked += text.slice(done, start) + placeholderOf(name);
      done = Math.max(done, end);
    }
    return masked + text.slice(done);
  }

  const maskWords = (text: string): string =>
    text
      .split(placeholder)
      .map((piece, at) => (at % 2 ? piece : maskPlain(piece)))
      .join("");

  /** A pattern that takes all of a file's base64 is meant to drop it. One that takes a part matched by chance. */
  function findDropping(before: string): string | undefined {
    const context = before.slice(-CONTEXT_CHARS);
    const probe = context + ANY_BASE64;
    const coversAll = ([start, end]: Stretch): boolean => start <= context.length && end === probe.length;
    return own.find(({ detect }) => detect(probe).some(coversAll))?.name;
  }

  return (text) => {
    const { found, rest } = splitAtReferences(text);
    const pieces = found.map(({ before, attachment }) => {
      const rule = findDropping(before);
      return maskWords(before) + (rule ? placeholderOf(rule) : writeReference(attachment));
    });
    return pieces.join("") + maskWords(rest);
  };
}
