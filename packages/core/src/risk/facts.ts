import { z } from "zod";
import { basisSchema } from "./limit.ts";

/** A fair sample of a version's runs, one for each conversation or case, by what the judge and people said. */
export const countsSchema = z.object({
  runs: z.int(),
  /** The judge's score is a breach. */
  flagged: z.int(),
  /** Flagged, and labelled good. */
  cleared: z.int(),
  /** Flagged, and labelled bad. */
  confirmed: z.int(),
  /** Not flagged, and labelled bad. */
  missed: z.int(),
  /** Without a score, and labelled good. */
  filled: z.int(),
  /** Without a score or a label. */
  unjudged: z.int(),
  /** Those that stand for traffic which was sampled at a lower rate, or not at all. */
  unsampled: z.int(),
  /** About how many judged runs it leaves out, because their traffic was sampled at a higher rate. */
  thinned: z.int(),
  /** How many more would be flagged or unscored, on average, were any other turns or trials picked. Negative if fewer. */
  luck: z.int(),
});
export type Counts = z.output<typeof countsSchema>;

/** The version's own random labels. One that had a greater chance than another counts as a fraction. */
export const ownLabelsSchema = z.object({
  runs: z.number(),
  bad: z.number(),
  /** Drawn, and then skipped, disagreed on or retracted. */
  unanswered: z.number(),
  /** How many of them the judge scored, and flagged. */
  judged: z.number(),
  flagged: z.number(),
});
export type OwnLabels = z.output<typeof ownLabelsSchema>;

const answersSchema = z.object({ bad: z.number(), good: z.number(), unanswered: z.number() });

/** Labels that were chosen in one known way, by the judge's verdict. */
export const labelledVerdictsSchema = z.object({
  /** Whether they are of the version in question. The others are carried over from the agent's other versions. */
  own: z.boolean(),
  /** The chance that a run which the judge passed had of being labelled, over that of a flagged one. */
  odds: z.number(),
  flagged: answersSchema,
  passed: answersSchema,
});
export type LabelledVerdicts = z.output<typeof labelledVerdictsSchema>;

/** The open flags and the unjudged runs that nobody can review, since their content is gone. No bound reads them. */
const erasedSchema = countsSchema.pick({ flagged: true, unjudged: true });
export type Erased = z.output<typeof erasedSchema>;

const stretchSchema = z.object({
  counts: countsSchema,
  labels: ownLabelsSchema.optional(),
  erased: erasedSchema.optional(),
});
export type Stretch = z.output<typeof stretchSchema>;

/** Executions that had one chance of being judged. */
const stratumSchema = z.object({ rate: z.number(), executions: z.int() });
export type Stratum = z.output<typeof stratumSchema>;

/** What the bounds on one policy's rate of bad runs are computed from. */
export const riskFactsSchema = z.object({
  /** Null for a policy of another form, whose bounds decide nothing. */
  at_most: z.number().nullable(),
  confidence: z.number(),
  basis: basisSchema,
  /** Whether the scores come from a judge, and so may be wrong. */
  is_judge: z.boolean(),
  strata: z.array(stratumSchema),
  /** The sample is the runs whose sample value is below this. */
  rate: z.number(),
  /** Whether older runs were left out for their number. */
  is_cut: z.boolean(),
  whole: stretchSchema,
  /** The latest stretches, the shortest first. */
  recent: z.array(stretchSchema),
  judge_errors: z.array(labelledVerdictsSchema),
  /** The mean cost of the judge's latest calls; null while it is unknown. It only prices the plan. */
  cost_usd: z.string().nullable(),
});
export type RiskFacts = z.output<typeof riskFactsSchema>;

export const NO_COUNTS: Counts = {
  runs: 0,
  flagged: 0,
  cleared: 0,
  confirmed: 0,
  missed: 0,
  filled: 0,
  unjudged: 0,
  unsampled: 0,
  thinned: 0,
  luck: 0,
};

export const NONE_ERASED: Erased = { flagged: 0, unjudged: 0 };

export const NO_LABELS: OwnLabels = { runs: 0, bad: 0, unanswered: 0, judged: 0, flagged: 0 };

/** The runs that are bad by their label or, where they have none, by their score. */
export const breachesOf = ({ flagged, cleared, missed }: Counts): number => flagged - cleared + missed;

export const unknownOf = ({ unjudged, unsampled }: Counts): number => unjudged + unsampled;

/** The flags that nobody has looked at. */
export const openFlagsOf = ({ flagged, cleared, confirmed }: Counts): number => flagged - cleared - confirmed;
