/** `code` names the check that failed. */
export type Problem = {
  code: "format" | "signature" | "digest" | "sample" | "count" | "breach" | "experiment" | "decision";
  message: string;
};

/** What a check recomputed and found to hold, what it could only take from the signer, and what is wrong. */
export type Findings = { checked: string[]; trusted: string[]; problems: Problem[] };

const SHOWN = 5;

/** The first few, so that one cause with a thousand effects hides no other. */
export function problemsOf(code: Problem["code"], messages: readonly string[]): Problem[] {
  const more = messages.length > SHOWN ? [`And ${messages.length - SHOWN} more of this kind.`] : [];
  return [...messages.slice(0, SHOWN), ...more].map((message) => ({ code, message }));
}

export function failure(code: Problem["code"], message: string): Findings {
  return { checked: [], trusted: [], problems: [{ code, message }] };
}

export function misshapen(what: string, issues: readonly { field: string; message: string }[]): Findings {
  const messages = issues.map(({ field, message }) => `${what} is malformed: ${field ? `${field} ` : ""}${message}.`);
  return { checked: [], trusted: [], problems: problemsOf("format", messages) };
}
