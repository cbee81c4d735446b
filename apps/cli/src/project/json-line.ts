/** One line of JSON Lines. Readers end a line at U+2028 and U+2029 as well, and JSON lets them stand unescaped. */
export function toJsonLine(record: object): string {
  return `${JSON.stringify(record).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029")}\n`;
}
