import { type Measure, readScore, type Score } from "../evaluators/measure.ts";
import { readDecimal } from "../files/read-decimal.ts";

export const MAX_CATEGORIES = 100;

/** How R, data frames and spreadsheets write an empty cell. "None" is too often a real label to be among them. */
const MISSING = /^(na|nan|null|n\/a|#n\/a|\\n|-)?$/;
const TRUE = /^(true|t|yes|y|1)$/;
const FALSE = /^(false|f|no|n|0)$/;

/** The one spelling of a label: lower case, and 1 for the 1.0 that a data frame makes of it. */
export function foldLabel(text: string): string {
  const folded = text.trim().normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
  const [number] = /^[-+]?[\d.,]+(e[-+]?\d+)?$/.test(folded)
    ? readDecimal(folded, folded.includes(".") ? "." : ",")
    : [];
  return number === undefined ? folded : String(Number(number));
}

/** What is given of a file's scale: its labels from worst to best, or a range of numbers. */
export type GivenScale = string[] | { min: number; max: number } | undefined;

/** `read` gives null for an empty cell and undefined for a label that is off the scale. */
export type FileScale = { measure: Measure; read(label: string): Score | null | undefined };

/** The scale of a file that holds these folded labels. */
export function findScale(name: string, found: ReadonlySet<string>, given: GivenScale): FileScale {
  const common = { name, better: "higher", may_abstain: true } as const;
  const isEmpty = (label: string): boolean => MISSING.test(label) && !(Array.isArray(given) && given.includes(label));
  const present = [...found].filter((label) => !isEmpty(label));
  const reading = (measure: Measure, toValue: (label: string) => unknown): FileScale => ({
    measure,
    read: (label) => (isEmpty(label) ? null : readScore(measure, toValue(label))),
  });

  if (given && !Array.isArray(given)) {
    const numbers = [given.min, given.max, ...present.map(Number).filter(Number.isFinite)];
    // From 0 to 1 is a probability when the file holds fractions, and otherwise two classes.
    return reading({ ...common, ...given, type: numbers.every(Number.isInteger) ? "integer" : "number" }, Number);
  }
  // One column may say TRUE where another says yes or 1.
  const isYesOrNo = present.every((label) => TRUE.test(label) || FALSE.test(label));
  if (!given && isYesOrNo && present.length > 0) {
    return reading({ ...common, type: "boolean" }, (label) => TRUE.test(label) || (FALSE.test(label) ? false : label));
  }
  const labels = given ?? present.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return reading({ ...common, type: "label", labels }, String);
}

/** What more than half of those who gave a label said. Undefined if nothing was. */
export function majorityOf(labels: readonly Score[]): Score | undefined {
  return labels.find((label) => labels.filter((other) => other === label).length > labels.length / 2);
}
