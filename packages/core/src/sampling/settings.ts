import { z } from "zod";
import { SAMPLING_SIGNALS } from "../signals/signal.ts";
import { ownValue } from "../values/json.ts";
import { shareSchema } from "../values/numbers.ts";
import { nameSchema, textUpTo } from "../values/text.ts";
import { MAX_TAG_LENGTH } from "./tags.ts";

/** What new settings should judge always. The SDKs and traces record a crash as `error` or `timeout`. */
export const FAILED_OUTCOMES: string[] = ["failure", "error", "timeout"];

const outcomes = z.array(nameSchema.toLowerCase()).max(50);
const override = z.strictObject({ rate: shareSchema.optional(), always: outcomes.optional() });
const tagValue = z.union([textUpTo(MAX_TAG_LENGTH), z.number(), z.boolean()]).transform(String);

export const samplingSettingsSchema = z.strictObject({
  rate: shareSchema,
  always: outcomes.default([]),
  salt: textUpTo(200).default(""),
  /** Executions with any of these signals are judged even when the sample leaves them out. */
  signals: z.array(z.enum(SAMPLING_SIGNALS)).max(50).optional(),
  /** Filters: the evaluator ignores an execution that is outside any of them. */
  only: z.array(nameSchema).min(1).optional(),
  only_environments: z.array(nameSchema).min(1).optional(),
  only_metadata: z.record(nameSchema, tagValue).optional(),
  /** Overrides. The agent's wins over the environment's, field by field. */
  agents: z.record(nameSchema, override).default({}),
  environments: z.record(nameSchema, override).default({}),
});
export type SamplingSettings = z.output<typeof samplingSettingsSchema>;

export type SamplingRule = { rate: number; always: string[] };

export function samplingRuleFor(settings: SamplingSettings, agent: string, environment: string | null): SamplingRule {
  const forAgent = ownValue(settings.agents, agent);
  const forEnvironment = environment === null ? undefined : ownValue(settings.environments, environment);
  return {
    rate: forAgent?.rate ?? forEnvironment?.rate ?? settings.rate,
    always: forAgent?.always ?? forEnvironment?.always ?? settings.always,
  };
}

export function includesAgent(settings: SamplingSettings | null, agent: string): boolean {
  return settings?.only?.includes(agent) ?? true;
}
