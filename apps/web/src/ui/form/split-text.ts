/** Ids and names may hold commas and spaces, so a list of them has one on each line. */
export function splitLines(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

export function splitNames(text: string): string[] {
  return [...new Set(text.split(",").flatMap((name) => name.trim() || []))];
}
