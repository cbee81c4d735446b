import { CALIBRATION } from "./calibration.ts";
import type { Words } from "./english.ts";
import { GATE } from "./gate.ts";

/** Keys and parameters are stored and signed, so give an entry a new key when its parameters change. */
export const ENGLISH = {
  /** What a person or a provider wrote, or a row holds only as text. */
  verbatim: (p: { text: string }) => p.text,
  sentences: (p: { parts: Words[] }) => p.parts.join(" "),
  ...CALIBRATION,
  ...GATE,
};

/** Another language is another object of this type. */
export type Catalogue = typeof ENGLISH;
