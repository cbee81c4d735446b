import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { Fact } from "@/ui/card";
import { Money } from "@/ui/values";

type Estimate = Pick<RouteOutput<"POST /backfills">, "estimated_cost_usd" | "cost_basis">;

const BASES: Record<Estimate["cost_basis"], string> = {
  measured: "By what this version's judgments have cost.",
  prompt_length: "Roughly, by the length of its prompts.",
  unpriced: "The provider has no prices for this model.",
  no_prompt: "There is no prompt to measure.",
  free: "Crivo calls no model for it. What your own code spends is not counted.",
};

export function EstimatedCost({
  estimate,
  label = "Estimated cost",
}: {
  estimate: Estimate;
  label?: string;
}): ReactNode {
  return (
    <Fact wide label={label}>
      <Money value={estimate.estimated_cost_usd} />{" "}
      <span className="text-muted text-xs">{BASES[estimate.cost_basis]}</span>
    </Fact>
  );
}
