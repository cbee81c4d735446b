import { SPLITS } from "@crivo/core/datasets/vocabulary";
import { codeOptions, type Option } from "@/ui/form/controls";

export function splitOptions(hasHoldout: boolean): Option[] {
  return codeOptions(SPLITS.filter((split) => hasHoldout || split !== "holdout"));
}
