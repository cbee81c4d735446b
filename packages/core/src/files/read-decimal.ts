/** Undefined where the file does not show which it uses. */
export type DecimalMark = "." | "," | undefined;

/** `8,400` and `8.400` are eight thousand four hundred in one country and eight point four in the next. */
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const PLAIN = /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?$/i;
const GROUPED = { ".": /^[1-9]\d{0,2}([,\s'’]\d{3})+(\.\d+)?$/, ",": /^[1-9]\d{0,2}([.\s]\d{3})+(,\d+)?$/ };

function readWithMark(text: string, mark: "." | ","): string | undefined {
  const digits = GROUPED[mark].test(text) ? text.replace(new RegExp(`[^\\d${mark}]`, "g"), "") : text;
  if (mark === "," && digits.includes(".")) return undefined;
  const plain = digits.replace(mark, ".");
  return PLAIN.test(plain) ? plain : undefined;
}

function withoutSigns(text: string): string {
  return text.trim().replace(/^(\+|(US)?\$\s*)|\s?(\$|USD)$/gi, "");
}

/** What a cell may mean, as plain decimals: none if it is not a number, two if only its author knows. */
export function readDecimal(cell: string, mark: DecimalMark): string[] {
  const text = withoutSigns(cell);
  const marks = mark && AMBIGUOUS.test(text) ? [mark] : ([".", ","] as const);
  return [...new Set(marks.flatMap((candidate) => readWithMark(text, candidate) ?? []))];
}

/** The mark on which the file's unambiguous numbers agree. Without any, a point, unless semicolons hint at commas. */
export function findDecimalMark(numberCells: string[], delimiter: string): DecimalMark {
  const texts = numberCells.map(withoutSigns);
  const needsPoint = texts.some((text) => readWithMark(text, ".") && !readWithMark(text, ","));
  const needsComma = texts.some((text) => readWithMark(text, ",") && !readWithMark(text, "."));
  if (needsPoint !== needsComma) return needsPoint ? "." : ",";
  const hasComma = texts.some((text) => text.includes(","));
  return hasComma || delimiter === ";" ? undefined : ".";
}
