import { hash } from "node:crypto";
import { includesAgent, type SamplingSettings, samplingRuleFor } from "./settings.ts";
import { hasTag, type Tags } from "./tags.ts";

export type SamplingSubject = {
  id: string;
  agent: string;
  environment: string | null;
  outcome: string;
  /** Of a conversation: those of all its turns. */
  outcomes?: readonly string[];
  /** In place of the sample value of `id`, as for a conversation, which goes by its own id. */
  value?: number;
  tags: Tags;
  signals?: readonly string[];
};

export type SamplingDecision =
  | { kind: "filtered"; filter: "agent" | "environment" | "metadata" }
  | { kind: "always" | "sampled" | "signal" | "not_sampled"; rate: number; value: number };

const HEX_DIGITS = 13;

/** A stable number in [0, 1). Thirteen hex digits are 52 bits, which a double holds exactly. */
export function sampleValue(salt: string, id: string): number {
  return valueOfDigest(hash("sha256", `${salt}:${id}`));
}

export function valueOfDigest(hex: string): number {
  return Number.parseInt(hex.slice(0, HEX_DIGITS), 16) / 16 ** HEX_DIGITS;
}

export function decideSampling(settings: SamplingSettings, subject: SamplingSubject): SamplingDecision {
  const { id, agent, environment, outcome, outcomes = [], tags } = subject;
  if (!includesAgent(settings, agent)) return { kind: "filtered", filter: "agent" };
  if (settings.only_environments && (environment === null || !settings.only_environments.includes(environment))) {
    return { kind: "filtered", filter: "environment" };
  }
  if (!Object.entries(settings.only_metadata ?? {}).every((wanted) => hasTag(tags, wanted))) {
    return { kind: "filtered", filter: "metadata" };
  }

  const { rate, always } = samplingRuleFor(settings, agent, environment);
  const value = subject.value ?? sampleValue(settings.salt, id);
  // Forced outcomes skip the rate, so they never use up the random sample.
  if ([outcome, ...outcomes].some((one) => always.includes(one))) return { kind: "always", rate, value };
  if (value < rate) return { kind: "sampled", rate, value };
  // Signals are checked after the rate, so that the sample stays random.
  const isFlagged = settings.signals?.some((signal) => subject.signals?.includes(signal));
  return { kind: isFlagged ? "signal" : "not_sampled", rate, value };
}

/**
 * A loose test that a database can run over many executions of one agent: whatever `decideSampling` would take has
 * one of these outcomes, one of the settings' signals, or a SHA-256 digest that sorts below these bytes.
 */
export function candidateBounds(
  settings: SamplingSettings,
  agent: string,
): { outcomes: string[]; digestBelowHex: string } {
  const rules = [null, ...Object.keys(settings.environments)].map((name) => samplingRuleFor(settings, agent, name));
  const bound = Math.ceil(Math.max(...rules.map(({ rate }) => rate)) * 16 ** HEX_DIGITS);
  return {
    outcomes: rules.flatMap(({ always }) => always),
    digestBelowHex: bound < 16 ** HEX_DIGITS ? `${bound.toString(16).padStart(HEX_DIGITS, "0")}0` : "ff".repeat(33),
  };
}
