import { type CalibrationStandard, DEFAULT_STANDARD } from "@crivo/core/calibration/standard";
import { type ReactElement, type ReactNode, useState } from "react";
import { invalidInput } from "@/client/api-error";
import type { Environment } from "@/client/resources";
import { FormDialog } from "@/ui/dialog";
import { Checkbox } from "@/ui/form/controls";
import { SelectField, TextField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { percentOf } from "@/ui/format";
import { saveEdit } from "@/ui/save-edit";
import { toastApplied } from "@/ui/toast-applied";

type EditorProps = { environment?: Environment; all: Environment[]; trigger: ReactElement };

export function EnvironmentEditor({ environment, all, trigger }: EditorProps): ReactNode {
  const names = all.map(({ name }) => name);
  const sources = [...new Set([...(environment?.evidence_from ?? []), ...names])];

  const save = async (values: FormValues, base?: Environment): Promise<void> => {
    const name = environment?.name ?? values.name?.trim() ?? "";
    const refuse = (field: string, message: string): never => {
      throw invalidInput([{ field, message }]);
    };
    const digits = (field: string, pattern: RegExp, message: string): string => {
      const text = values[field]?.trim() ?? "";
      return pattern.test(text) ? text : refuse(field, message);
    };
    const whole = (field: string): number => Number(digits(field, /^\d+$/, "must be a whole number, in digits only"));
    const percent = (field: string): string =>
      `${digits(field, /^(100|\d\d?(\.\d+)?)$/, "must be from 0 to 100, such as 2.5")}%`;
    const require_calibrated_judges = values.require_calibrated_judges !== undefined;
    if (!environment && names.includes(name)) refuse("name", "is already an environment's");
    const evidence_from = sources.filter((source) => values[`source-${source}`]);
    const entry = {
      ...environment,
      name,
      after: values.after,
      min_evaluations: whole("min_evaluations"),
      max_evidence_days: whole("max_evidence_days"),
      max_unjudged_share: percent("max_unjudged_share"),
      require_release_gate: values.require_release_gate !== undefined,
      require_rollout: values.require_rollout !== undefined,
      require_calibrated_judges,
      calibration_standard: require_calibrated_judges
        ? {
            min_labels: whole("calibration_standard.min_labels"),
            min_kappa: Number(
              digits("calibration_standard.min_kappa", /^(1|0(\.\d+)?)$/, "must be from 0 to 1, such as 0.6"),
            ),
            min_severe_labels: whole("calibration_standard.min_severe_labels"),
            min_severe_recall: percent("calibration_standard.min_severe_recall"),
          }
        : environment?.calibration_standard,
      evidence_from: evidence_from.length > 0 ? evidence_from : undefined,
    };
    toastApplied(await saveEdit("POST /config", { environments: [entry] }, { environments: [base] }), `Saved ${name}.`);
  };

  return (
    <FormDialog
      title={environment ? `Edit ${environment.name}` : "New environment"}
      description="What the gate asks of a version that is to enter it."
      trigger={trigger}
      submitLabel="Save environment"
      issuePrefix="environments[0]."
      base={environment}
      onSubmit={save}
    >
      {!environment && (
        <>
          <TextField name="name" label="Name" hint="As executions give it in their environment field." required />
          <SelectField name="after" label="Comes after" options={names} defaultValue={names.at(-1)} />
        </>
      )}
      <TextField
        name="min_evaluations"
        label="Scores needed"
        hint="For each block policy that covers the agent."
        inputMode="numeric"
        defaultValue={environment?.min_evaluations ?? 10}
      />
      <TextField
        name="max_evidence_days"
        label="Days that a score counts"
        inputMode="numeric"
        defaultValue={environment?.max_evidence_days ?? 30}
      />
      <TextField
        name="max_unjudged_share"
        label="Unjudged allowed, in percent"
        hint="Of sampled executions. Keep it at 0: a run that the judge fails on is often a bad one."
        inputMode="decimal"
        defaultValue={percentOf(environment?.max_unjudged_share ?? 0)}
      />
      <fieldset className="space-y-1.5">
        <legend className="font-medium">Count scores only from</legend>
        {sources.map((source) => (
          <Checkbox
            key={source}
            name={`source-${source}`}
            label={source}
            defaultChecked={environment?.evidence_from?.includes(source)}
          />
        ))}
        <p className="text-muted text-xs">With none ticked, scores from anywhere count.</p>
      </fieldset>
      <Checkbox
        name="require_release_gate"
        label="Requires a release gate"
        hint="A version must also pass an experiment against the one that it would replace."
        defaultChecked={environment?.require_release_gate}
      />
      <Checkbox
        name="require_rollout"
        label="Requires a rollout"
        hint="A version replaces another here only by passing the steps of a rollout."
        defaultChecked={environment?.require_rollout}
      />
      <CalibrationFields
        isRequired={environment?.require_calibrated_judges ?? false}
        standard={environment?.calibration_standard ?? DEFAULT_STANDARD}
      />
    </FormDialog>
  );
}

type CalibrationFieldsProps = { isRequired: boolean; standard: CalibrationStandard };

function CalibrationFields({ isRequired, standard }: CalibrationFieldsProps): ReactNode {
  const [isTicked, setTicked] = useState(isRequired);
  return (
    <>
      <Checkbox
        name="require_calibrated_judges"
        label="Requires calibrated judges"
        hint="Each judge that the gate rests on must agree with people's labels."
        checked={isTicked}
        onChange={({ target }) => setTicked(target.checked)}
      />
      {isTicked && (
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField
            name="calibration_standard.min_labels"
            label="Gold labels needed"
            inputMode="numeric"
            defaultValue={standard.min_labels}
          />
          <TextField
            name="calibration_standard.min_kappa"
            label="Kappa needed"
            inputMode="decimal"
            defaultValue={standard.min_kappa}
          />
          <TextField
            name="calibration_standard.min_severe_labels"
            label="Severe cases needed"
            inputMode="numeric"
            defaultValue={standard.min_severe_labels}
          />
          <TextField
            name="calibration_standard.min_severe_recall"
            label="Severe recall, in percent"
            inputMode="decimal"
            defaultValue={percentOf(standard.min_severe_recall)}
          />
        </div>
      )}
    </>
  );
}
