import { FAILED_OUTCOMES, type SamplingSettings } from "@crivo/core/sampling/settings";
import type { TextIssue } from "@crivo/core/values/issues";
import { shareSchema } from "@crivo/core/values/numbers";
import { newKey, readNumber, splitLines, toLines, unlessEmpty } from "@/ui/form/draft-fields";
import { percentOf } from "@/ui/format";

/** `always` is null where the override leaves the general list in force. */
export type OverrideDraft = {
  key: number;
  scope: "agents" | "environments";
  name: string;
  rate: string;
  always: string | null;
};
type TagDraft = { key: number; name: string; value: string };

export type SamplingDraft = Record<"rate" | "always" | "salt" | "only" | "only_environments", string> & {
  isOn: boolean;
  signals: NonNullable<SamplingSettings["signals"]>;
  tags: TagDraft[];
  overrides: OverrideDraft[];
  stored: SamplingSettings | null;
};

/** As a percentage, unless that would not read back as the same number. */
function toRateText(rate: number | undefined): string {
  if (rate === undefined) return "";
  const percentage = `${percentOf(rate)}%`;
  return shareSchema.safeParse(percentage).data === rate ? percentage : String(rate);
}

export function toSamplingDraft(stored: SamplingSettings | null): SamplingDraft {
  const overridesOf = (scope: OverrideDraft["scope"]): OverrideDraft[] =>
    Object.entries(stored?.[scope] ?? {}).map(([name, { rate, always }]) => ({
      key: newKey(),
      scope,
      name,
      rate: toRateText(rate),
      always: always ? toLines(always) : null,
    }));
  return {
    stored,
    isOn: stored !== null,
    rate: toRateText(stored?.rate ?? 1),
    always: toLines(stored?.always ?? FAILED_OUTCOMES),
    salt: stored?.salt ?? "",
    signals: stored?.signals ?? [],
    only: toLines(stored?.only),
    only_environments: toLines(stored?.only_environments),
    tags: Object.entries(stored?.only_metadata ?? {}).map(([name, value]) => ({ key: newKey(), name, value })),
    overrides: [...overridesOf("agents"), ...overridesOf("environments")],
  };
}

export function fromSamplingDraft(draft: SamplingDraft): object | undefined {
  const { stored, isOn, salt, tags, overrides } = draft;
  if (!isOn) return undefined;
  const overridesOf = (wanted: OverrideDraft["scope"]): object =>
    Object.fromEntries(
      overrides
        .filter(({ scope }) => scope === wanted)
        .map(({ name, rate, always }) => [
          name.trim(),
          { rate: readNumber(rate), always: always === null ? undefined : splitLines(always) },
        ]),
    );
  const metadata = Object.fromEntries(tags.map(({ name, value }) => [name.trim(), value]));
  return {
    ...stored,
    rate: readNumber(draft.rate),
    always: splitLines(draft.always),
    salt,
    signals: unlessEmpty(draft.signals, stored?.signals),
    only: unlessEmpty(splitLines(draft.only)),
    only_environments: unlessEmpty(splitLines(draft.only_environments)),
    only_metadata: unlessEmpty(metadata, stored?.only_metadata),
    agents: overridesOf("agents"),
    environments: overridesOf("environments"),
  };
}

/** Rows become keys, where a second of the same name would silently replace the first. */
export function findRepeatedRows({ isOn, tags, overrides }: SamplingDraft): TextIssue[] {
  const fields = [
    ...tags.map(({ name }) => `sampling.only_metadata.${name.trim()}`),
    ...overrides.map(({ scope, name }) => `sampling.${scope}.${name.trim()}`),
  ];
  const repeated = fields.filter((field, index) => isOn && fields.indexOf(field) < index);
  return repeated.map((field) => ({ field, message: "is given twice" }));
}
