import { findObjects } from "./find-objects.ts";

export type SplitReply = { answer: string; reasoning: string[] };

const tagsOf = (name: string): [string, string] => [
  `<(?:\\w{1,20}:)?(?:${name})(?:\\s[^<>]{0,200})?(?<!/)>`,
  `</(?:\\w{1,20}:)?(?:${name})\\s{0,20}>`,
];

/** The words alone or in a longer name, such as `thought_process`. */
const namesWith = (words: string): string => `(?:[a-z]{1,20}[_-]){0,3}(?:${words})(?:[_-][a-z]{1,20}){0,2}`;

/** What opens and what closes reasoning, in each model's notation. */
const NOTATIONS: [open: string, close: string][] = [
  ...[namesWith("think|thinking|thoughts?|monologue"), `reason|${namesWith("reasoning")}`].map(tagsOf),
  ...["analysis", "reflection", "scratch_?pad", "draft"].map(tagsOf),
  ["<\\|think(?:ing)?\\|>", "<\\|/think(?:ing)?\\|>"],
  ["<\\|inner_prefix\\|>", "<\\|inner_suffix\\|>"],
  ["<unused94>(?:thought)?", "<unused95>"],
  // Granite and Apriel.
  ["^Here is my thought process:", "Here is my response:"],
  ["^Here are my reasoning steps:", "\\[BEGIN FINAL RESPONSE\\]"],
  ["\\[THINK\\]", "\\[/THINK\\]"],
  ["◁think▷", "◁/think▷"],
  ["<\\|begin_of_thought\\|>", "<\\|end_of_thought\\|>"],
  ["<\\|START_THINKING\\|>", "<\\|END_THINKING\\|>"],
  ["<\\|channel>thought", "<channel\\|>"],
  // Harmony, and what is left of it when a server strips its special tokens.
  [
    "<\\|channel\\|>(?:analysis|commentary)(?:<\\|message\\|>)?",
    "(?:<\\|end\\|>)?(?:<\\|start\\|>assistant)?<\\|channel\\|>final",
  ],
  ["^analysis(?=\\p{L})", "assistantfinal"],
];

const MARKER = new RegExp(NOTATIONS.flatMap((pair) => pair.map((source) => `(${source})`)).join("|"), "giu");

type Marker = { start: number; end: number; notation: number; opens: boolean };

/**
 * Parts a reply's reasoning from its answer. Reasoning that is never closed runs to the end. A close with no opening,
 * which the server's template may have put in the prompt, ends reasoning that began with the reply.
 */
export function splitReasoning(text: string): SplitReply {
  let answers: string[] = [];
  let reasoning: string[] = [];
  let open: Marker | undefined;
  let from = 0;
  for (const marker of findMarkers(text)) {
    if (open && (marker.opens || marker.notation !== open.notation)) continue;
    if (open) reasoning.push(text.slice(from, marker.start));
    else if (marker.opens) answers.push(text.slice(from, marker.start));
    else [answers, reasoning] = [[], [text.slice(0, marker.start)]];
    open = marker.opens ? marker : undefined;
    from = marker.end;
  }
  (open ? reasoning : answers).push(text.slice(from));
  return { answer: answers.join("\n"), reasoning };
}

/** All but those that are only quoted: in a string of a JSON object, or alone between quotation marks. */
function* findMarkers(text: string): Generator<Marker> {
  const objects = findObjects(text);
  let object: { start: number; end: number } | undefined = { start: 0, end: 0 };
  for (const match of text.matchAll(MARKER)) {
    const [start, end] = [match.index, match.index + match[0].length];
    while (object && object.end <= start) object = objects.next().value;
    if (object && object.start < start) continue;
    if (isQuoted(text, start, end)) continue;
    const group = match.slice(1).findIndex((part) => part !== undefined);
    yield { start, end, notation: Math.floor(group / 2), opens: group % 2 === 0 };
  }
}

function isQuoted(text: string, start: number, end: number): boolean {
  const [before, after] = [text.charAt(start - 1), text.charAt(end)];
  // Two backticks in a row belong to a code fence.
  return /["'`]/.test(before) && after === before && text.charAt(end + 1) !== "`";
}
