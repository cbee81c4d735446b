import type { z } from "zod";
import { addIssue } from "../values/issues.ts";
import { shareSchema } from "../values/numbers.ts";
import { phrase } from "../wording/phrase.ts";
import { type SamplingSettings, samplingSettingsSchema } from "./settings.ts";

/** Feedback has no rate, only the filters that say whose runs it is about. Left out, those are all runs. */
export const feedbackSamplingSchema: z.ZodType<SamplingSettings> = samplingSettingsSchema
  .extend({ rate: shareSchema.prefault(1) })
  .superRefine(({ rate, always, signals = [], agents, environments }, context) => {
    const isSet = {
      rate: rate !== 1,
      always: always.length > 0,
      signals: signals.length > 0,
      agents: Object.keys(agents).length > 0,
      environments: Object.keys(environments).length > 0,
    };
    for (const [field, set] of Object.entries(isSet))
      if (set) addIssue(context, [field], phrase("issue.feedback.every_run"));
  })
  .prefault({});
