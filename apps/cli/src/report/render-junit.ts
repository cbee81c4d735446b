import type { Document } from "./document.ts";
import { escapeMarkup } from "./escape-markup.ts";

/** CI shows a skipped test as green, so an inconclusive criterion is an error. */
const ELEMENTS = { fail: "failure", inconclusive: "error" };

/** A test for each criterion. Without a gate nothing was tested, and one skipped test carries the result. */
export function renderJunit({ title, lead, criteria, warnings }: Document): string {
  const count = (wanted: string): number => criteria.filter(({ verdict }) => verdict === wanted).length;
  const toTest = (name: string, body: string): string =>
    `    <testcase classname="release_gate" name="${escapeMarkup(name)}">${body}</testcase>`;
  const tests = criteria.map(({ name, verdict, message }) =>
    toTest(
      name,
      verdict === "pass"
        ? `<system-out>${escapeMarkup(message)}</system-out>`
        : `<${ELEMENTS[verdict]} type="${verdict}" message="${escapeMarkup(message)}"/>`,
    ),
  );
  if (tests.length === 0) tests.push(toTest("no verdict", `<skipped message="${escapeMarkup(lead.join(" "))}"/>`));
  const counts = `tests="${tests.length}" failures="${count("fail")}" errors="${count("inconclusive")}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="crivo" ${counts}>`,
    `  <testsuite name="${escapeMarkup(title)}" ${counts} skipped="${tests.length - criteria.length}">`,
    ...tests,
    `    <system-out>${[...lead, ...warnings].map(escapeMarkup).join("\n")}</system-out>`,
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
