import { InvalidArgumentError, Option } from "@commander-js/extra-typings";

export type JsonOption = { json?: boolean };

export function jsonOption(): Option<"--json"> {
  return new Option("--json", "print the result as JSON");
}

export function wholeNumberFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** An unset variable in a CI script arrives as an empty argument, which must not come to mean "all" or "any". */
export function nonEmpty(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError("It must not be empty.");
  return text;
}

/** Takes `--scopes a,b` and `--scopes a --scopes b` alike. */
export function commaList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((item) => nonEmpty(item).trim())];
}

/** For values that may hold commas. */
export function repeatable(text: string, earlier: string[] = []): string[] {
  return [...earlier, nonEmpty(text)];
}
