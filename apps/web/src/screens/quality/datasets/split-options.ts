import { SPLITS } from "@crivo/core/datasets/vocabulary";
import type { Option } from "@/ui/form/controls";
import { codeOptions } from "@/ui/form/options";

export function splitOptions(hasHoldout: boolean): Option[] {
  return codeOptions(SPLITS.filter((split) => hasHoldout || split !== "holdout"));
}
