import { AUDIT } from "./audit.ts";
import { CALIBRATION } from "./calibration.ts";
import { CAUSES } from "./causes.ts";
import { CHANGES } from "./changes.ts";
import type { Words } from "./english.ts";
import { ERRORS } from "./errors.ts";
import { TEMPLATES } from "./evaluator-templates.ts";
import { CRITERIA, PLANS } from "./experiments.ts";
import { FAILURES } from "./failures.ts";
import { FEEDBACK } from "./feedback.ts";
import { FILES } from "./files.ts";
import { FORECAST } from "./forecast.ts";
import { FORMATS } from "./formats.ts";
import { GAP_REASONS } from "./gaps.ts";
import { GATE } from "./gate.ts";
import { ISSUES } from "./issues.ts";
import { NOTES } from "./notes.ts";
import { RISK } from "./risk.ts";
import { ROLLOUTS } from "./rollouts.ts";
import { TRACES } from "./traces.ts";

/** Keys and parameters are stored and signed, so give an entry a new key when its parameters change. */
export const ENGLISH = {
  /** What a person or a provider wrote, or a row holds only as text. */
  verbatim: (p: { text: string }) => p.text,
  sentences: (p: { parts: Words[] }) => p.parts.join(" "),
  ...CALIBRATION,
  ...CAUSES,
  ...GAP_REASONS,
  ...FAILURES,
  ...GATE,
  ...RISK,
  ...FORECAST,
  ...ERRORS,
  ...ISSUES,
  ...FEEDBACK,
  ...FILES,
  ...FORMATS,
  ...AUDIT,
  ...CRITERIA,
  ...PLANS,
  ...ROLLOUTS,
  ...CHANGES,
  ...NOTES,
  ...TRACES,
  ...TEMPLATES,
};

/** Another language is another object of this type. */
export type Catalogue = typeof ENGLISH;
