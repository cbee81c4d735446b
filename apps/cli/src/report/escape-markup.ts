import { toPrintable } from "../terminal/print.ts";

/** For text and attributes of HTML and XML. XML has no way at all to write some characters, so they are replaced. */
export function escapeMarkup(text: string): string {
  return toPrintable(text.toWellFormed())
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
