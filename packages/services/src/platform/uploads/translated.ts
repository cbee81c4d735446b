import type { Translation } from "@crivo/core/files/formats/translation";
import { type Phrase, worded, wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";

export const formatField = z.string().optional().describe("Set if another tool wrote the file: `LangSmith runs`.");

/** What the answer to an upload says of how its file was read. */
export const translatedView = z.object({
  format: formatField,
  warnings: z.array(z.string()).optional().describe("What was left out, or could not be read in what was accepted."),
  ...wordingField,
});

export function showTranslation(translation: Translation, others: Phrase[] = []): z.output<typeof translatedView> {
  const warnings = [...translation.describeNotes(), ...others];
  const format = [...translation.formats].join(", ");
  return { ...(format && { format }), ...(warnings.length > 0 && worded({ warnings })) };
}
