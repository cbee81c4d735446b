export type Bound = { atLeast: number } | { atMost: number; plus?: number };

/** One of Crivo's results beside its baseline, which was measured in the same run. */
export type Figure = {
  work: string;
  unit: string;
  crivo: number;
  /** `value` is null when the baseline was left out. */
  baseline?: { name: string; value: number | null };
  /** As a multiple of the baseline. */
  target?: Bound;
};

export type Options = {
  /** Multiplies every workload's size. Figures count only at 1. */
  scale: number;
  withPeers: boolean;
};

export type Benchmark = (options: Options) => Promise<Figure[]>;

export function verdictOf({ crivo, baseline, target }: Figure): "met" | "missed" | "unknown" | null {
  if (!target) return null;
  if (baseline?.value == null) return "unknown";
  const isMet =
    "atLeast" in target
      ? crivo >= baseline.value * target.atLeast
      : crivo <= baseline.value * target.atMost + (target.plus ?? 0);
  return isMet ? "met" : "missed";
}

const show = (value: number): string => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

function describeTarget({ target, unit }: Figure): string {
  if (!target) return "";
  if ("atLeast" in target) return `at least ${target.atLeast}`;
  return `at most ${target.atMost}${target.plus ? `, plus ${target.plus} ${unit}` : ""}`;
}

/** A Markdown table. */
export function describeFigures(figures: Figure[]): string {
  const rows = figures.map((figure) => {
    const { work, unit, crivo, baseline } = figure;
    const value = baseline?.value ?? null;
    return [
      work,
      `${show(crivo)} ${unit}`,
      baseline ? `${baseline.name}: ${value === null ? "not measured" : show(value)}` : "",
      value === null ? "" : show(crivo / value),
      describeTarget(figure),
      verdictOf(figure) ?? "",
    ];
  });
  const head = ["Work", "Crivo", "Baseline", "Ratio", "Target", "Result"];
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
