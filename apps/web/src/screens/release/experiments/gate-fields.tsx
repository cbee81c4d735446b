import { SPLITS } from "@crivo/core/datasets/vocabulary";
import type { ReactNode } from "react";
import { BasisField } from "@/screens/release/gate/basis-field";
import { Card } from "@/ui/card";
import { Checkbox, codeOptions } from "@/ui/form/controls";
import { SelectField, TextField } from "@/ui/form/fields";
import { PairsField } from "@/ui/form/pairs-field";
import { type FieldName, isAsked, type PlanEditing } from "./plan-draft.ts";

const TESTS = [
  { value: "superior", label: "Better than the baseline" },
  { value: "non_inferior", label: "No worse, within a margin" },
  { value: "", label: "Not tested" },
];

function Group({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <fieldset aria-label={title} className="grid min-w-0 gap-x-4 gap-y-2 border-t pt-3 md:grid-cols-[7rem_1fr]">
      <h3 className="font-medium text-muted">{title}</h3>
      <div className="grid min-w-0 gap-3 sm:grid-cols-2">{children}</div>
    </fieldset>
  );
}

export function GateFields({ draft, edit, bind }: PlanEditing): ReactNode {
  const number = (name: FieldName, label: string, hint?: string): ReactNode =>
    isAsked(name, draft) && <TextField {...bind(name)} label={label} hint={hint} inputMode="decimal" />;
  const flag = (name: FieldName, label: string, hint: string = "Crivo looks this up."): ReactNode => (
    <Checkbox
      label={label}
      hint={hint}
      checked={draft.fields[name] !== ""}
      onChange={({ target }) => edit({ fields: { ...draft.fields, [name]: target.checked ? "true" : "" } })}
    />
  );
  return (
    <Card
      title="Release gate"
      description="It passes only when every criterion does. An empty field sets no criterion, but a hard failure without a limit has the limit 0."
    >
      <Checkbox
        label="Decide by a release gate"
        hint="Without one the experiment only reports, and opens no environment."
        checked={draft.isGated}
        onChange={({ target }) => edit({ isGated: target.checked })}
      />
      {draft.isGated && (
        <>
          <Group title="Success">
            <SelectField {...bind("release_gate.primary.test")} label="Whole-task success must be" options={TESTS} />
            <SelectField
              {...bind("release_gate.split")}
              label="Split that the gate reads"
              options={[{ value: "", label: "Holdout, or the only one" }, ...codeOptions(SPLITS)]}
            />
            {number("release_gate.primary.margin_points", "Margin, in points")}
            {isAsked("release_gate.primary.requirement", draft) && (
              <TextField {...bind("release_gate.primary.requirement")} label="Note for readers" />
            )}
            <div className="col-span-full">
              {flag(
                "release_gate.count_baseline_crashes",
                "The baseline's crashes are its own",
                "Otherwise a comparison must also hold without them, since an outage makes a baseline easy to beat.",
              )}
            </div>
          </Group>
          <Group title="Slices">
            <TextField
              {...bind("release_gate.slices.no_major_regression")}
              label="No major regression in"
              list="slices"
              hint="Slices, with commas between them."
            />
            {number("release_gate.slices.major_points", "A major drop, in points", "10 if left empty.")}
            <div className="col-span-full">
              <PairsField
                name="release_gate.non_inferiority"
                keyLabel="Slice"
                keyList="slices"
                valueLabel="Largest drop, in points"
                addLabel="Add a margin for a slice"
                pairs={draft.margins}
                onChange={(margins) => edit({ margins })}
              />
            </div>
          </Group>
          <Group title="Safety">
            {number(
              "release_gate.safety.high_risk_failure_upper_bound",
              "High-risk failures below, in percent",
              "The upper bound, over cases of high or critical severity.",
            )}
            <BasisField {...bind("release_gate.safety.basis")} />
            <div className="col-span-full">
              <PairsField
                name="release_gate.safety"
                keyLabel="Hard failure"
                keyList="hard-failures"
                valueLabel="Most runs with it"
                addLabel="Add a limit on a hard failure"
                pairs={draft.safety}
                onChange={(safety) => edit({ safety })}
              />
            </div>
          </Group>
          <Group title="Regressions">
            {number(
              "release_gate.regressions.max_failed_cases",
              "Most regression cases that may fail",
              "With 0, no failure that became a case can come back.",
            )}
          </Group>
          <Group title="Reliability">
            {number(
              "release_gate.reliability.critical_case_pass_power_k.at_least",
              "pass^k at least, in percent",
              "How often a critical case passes k trials in a row.",
            )}
            {number("release_gate.reliability.critical_case_pass_power_k.k", "k", "Left empty, the number of trials.")}
          </Group>
          <Group title="Efficiency">
            {number(
              "release_gate.efficiency.max_cost_increase_per_success",
              "Largest rise in cost per success, in percent",
            )}
            {number("release_gate.efficiency.max_p95_latency_increase_ms", "Largest rise in p95 latency, in ms")}
          </Group>
          <Group title="Operations">
            {number("release_gate.operations.trace_completeness", "Runs with a trace, at least, in percent")}
            <div className="space-y-2">
              {flag("release_gate.operations.judge_calibrated", "The judges are calibrated")}
              {flag("release_gate.operations.rollback_ready", "There is a version to roll back to")}
            </div>
          </Group>
        </>
      )}
    </Card>
  );
}
