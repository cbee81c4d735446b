import { riskSchema } from "@crivo/core/governance/governance-file";
import { queueSettingsSchema, TAKES_NOTHING } from "@crivo/core/review/queue";
import { countOf } from "@crivo/core/values/text";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useNames } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Queue } from "@/client/resources";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { Checkbox } from "@/ui/form/controls";
import { SelectField, TextField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { humanize, percentOf } from "@/ui/format";
import { saveEdit } from "@/ui/save-edit";
import { toast, toastError } from "@/ui/toast";

const DEFAULTS = queueSettingsSchema.parse({});

export const RULES = {
  high_risk: "Severe scores and alerts",
  abstained: "Abstentions",
  disputed: "Disputed judgments",
  split: "Split votes of a panel",
  errors: "Errors that are not retried",
};
const RULE_NAMES = Object.keys(RULES) as (keyof typeof RULES)[];

const toShare = (text = ""): string => `${text.replace("%", "").replace(",", ".").trim() || 0}%`;

async function fill(name: string): Promise<void> {
  let added = 0;
  let cursor: string | undefined;
  do {
    const step = await api("POST /review-queues/{name}/fill", { name, cursor });
    added += step.added;
    cursor = step.next_cursor ?? undefined;
  } while (cursor);
  toast(`Added ${countOf(added, "item")} from existing evaluations.`);
}

/** A button that edits `queue`, or makes one without it, for those who may. */
export function QueueDialog({ queue }: { queue?: Queue }): ReactNode {
  const router = useRouter();
  if (!useCan("configure")) return null;

  async function save(values: FormValues, base?: Queue): Promise<void> {
    const name = queue?.name ?? values.name?.trim() ?? "";
    const takes = {
      ...Object.fromEntries(RULE_NAMES.map((rule) => [rule, rule in values])),
      agent_risks: riskSchema.options.filter((risk) => `risk_${risk}` in values),
      confidence_below: toShare(values.confidence_below),
      spot_check: toShare(values.spot_check),
      random_share: toShare(values.random_share),
      top_up_to: Number(values.top_up_to),
    };
    const settings = {
      name,
      reviewers: Number(values.reviewers),
      reservation_minutes: Number(values.reservation_minutes),
      ...(queue?.gate ? TAKES_NOTHING : takes),
    };
    if (base) await saveEdit("PUT /review-queues/{name}", settings, base);
    else await api("POST /review-queues", { ...settings, evaluator: values.evaluator ?? "" });
    // The queue is saved by now, so the form must not stay to be sent again.
    if ("fill" in values) await fill(name).catch(toastError);
    if (!queue) router.push(paths.reviewQueue(name));
  }

  const editLabel = queue?.retired_at ? "Reopen" : "Edit";
  return (
    <FormDialog
      wide
      title={queue ? `${editLabel} ${queue.name}` : "New review queue"}
      submitLabel={queue ? "Save" : "Create queue"}
      trigger={queue ? <Button>{editLabel}</Button> : <Button variant="primary">New queue</Button>}
      base={queue}
      onSubmit={save}
    >
      <QueueFields queue={queue} />
    </FormDialog>
  );
}

function QueueFields({ queue }: { queue?: Queue }): ReactNode {
  const evaluators = useNames("GET /evaluators", {});
  const settings = queue ?? DEFAULTS;
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        {!queue && <TextField name="name" label="Name" required />}
        {!queue && <SelectField name="evaluator" label="Evaluator" options={evaluators.sort()} />}
        <SelectField
          name="reviewers"
          label="Reviewers"
          hint="For each item. If they differ, it goes to an adjudicator."
          options={["1", "2", "3"]}
          defaultValue={settings.reviewers}
        />
        <TextField
          name="reservation_minutes"
          label="Reserve for (minutes)"
          hint="Then an unanswered item is free for others."
          inputMode="numeric"
          defaultValue={settings.reservation_minutes}
        />
      </div>
      {!queue?.gate && <RoutingFields queue={queue} />}
    </>
  );
}

function RoutingFields({ queue }: { queue: Queue | undefined }): ReactNode {
  const settings = queue ?? DEFAULTS;
  const share = (name: "confidence_below" | "spot_check" | "random_share", label: string, hint: string): ReactNode => (
    <TextField {...{ name, label, hint }} inputMode="decimal" defaultValue={percentOf(settings[name])} />
  );
  return (
    <>
      <fieldset>
        <legend className="mb-1.5 font-medium">Always take</legend>
        <div className="grid gap-x-4 gap-y-1.5 sm:grid-cols-2">
          {RULE_NAMES.map((rule) => (
            <Checkbox key={rule} name={rule} label={RULES[rule]} defaultChecked={settings[rule]} />
          ))}
        </div>
      </fieldset>
      <fieldset>
        <legend className="mb-1.5 font-medium">Take everything from agents of this risk</legend>
        <div className="flex flex-wrap gap-x-5 gap-y-1.5">
          {riskSchema.options.map((risk) => (
            <Checkbox
              key={risk}
              name={`risk_${risk}`}
              label={humanize(risk)}
              defaultChecked={settings.agent_risks.includes(risk)}
            />
          ))}
        </div>
      </fieldset>
      <div className="grid gap-4 sm:grid-cols-2">
        {share("confidence_below", "Confidence below (%)", "As the judge states it.")}
        {share("spot_check", "Spot check (%)", "Of confident passes.")}
        {share("random_share", "Random share (%)", "Of all verdicts. Only these labels calibrate the judge.")}
        <TextField
          name="top_up_to"
          label="Top up to (random items)"
          hint="It draws more while the judge lacks labels."
          inputMode="numeric"
          defaultValue={settings.top_up_to}
        />
      </div>
      <Checkbox name="fill" label="Also take from the evaluations that already exist" defaultChecked={!queue} />
    </>
  );
}
