import type { ComponentProps, ReactNode } from "react";
import { SelectField } from "@/ui/form/fields";

const BASES = [
  { value: "", label: "Runs as judged" },
  { value: "truth", label: "The truth, allowing for the judge's mistakes" },
];

/** The `basis` of a release gate's safety, or of a rollout's metric. */
export function BasisField(props: Omit<ComponentProps<typeof SelectField>, "label" | "options" | "hint">): ReactNode {
  const hint = "The truth needs this agent's labels, drawn at random or by class, to measure the judge.";
  return <SelectField {...props} label="What counts" options={BASES} hint={hint} />;
}
