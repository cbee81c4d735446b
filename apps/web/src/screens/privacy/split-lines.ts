/** Ids and field names may hold commas and spaces, so a list of them has one on each line. */
export function splitLines(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}
