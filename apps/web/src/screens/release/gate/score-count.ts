import { scoreCountLimit } from "@crivo/core/gate/count-limit";
import type { GateSettings } from "@crivo/core/gate/environment";
import { formatNumber } from "@/ui/format";

export function formatScoreCount(scores: number, settings: Pick<GateSettings, "min_evaluations">): string {
  return scores < scoreCountLimit(settings) ? formatNumber(scores) : `at least ${formatNumber(scores)}`;
}
