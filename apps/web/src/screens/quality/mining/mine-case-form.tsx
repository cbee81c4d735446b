import { SEVERITIES } from "@crivo/core/datasets/vocabulary";
import { MINED_SPLITS, type MinedSplit } from "@crivo/core/mining/vocabulary";
import type { TextIssue } from "@crivo/core/values/issues";
import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { invalidInput } from "@/client/api-error";
import { paths } from "@/client/paths";
import { useSession } from "@/client/session";
import { readValue, toValueDraft, type ValueDraft } from "@/screens/quality/datasets/case-draft";
import { GradersField } from "@/screens/quality/datasets/graders-field";
import { ValueField } from "@/screens/quality/datasets/value-field";
import { Button, SubmitButton } from "@/ui/button";
import { codeOptions } from "@/ui/form/controls";
import { splitNames } from "@/ui/form/draft-fields";
import { SelectField, TextField } from "@/ui/form/fields";
import { Form, type FormValues } from "@/ui/form/form";
import { Warnings } from "@/ui/notice";
import { toast } from "@/ui/toast";
import { JsonViewer } from "@/ui/viewers/text-viewer";

const VALUES = [
  { field: "user_goal", label: "Goal", hint: "What the agent is asked." },
  { field: "initial_state", label: "Initial state", hint: "What the agent starts with." },
  {
    field: "expected_outcome",
    label: "Expected outcome",
    hint: "What should have happened, for a judge that reads it. The agent never sees it.",
  },
] as const;
type ValueName = (typeof VALUES)[number]["field"];

type MineCaseFormProps = {
  source: { execution_id?: string; review_item_id?: string; alert_id?: string };
  draft: RouteOutput<"GET /mining/draft">;
  datasets: string[];
};

export function MineCaseForm({ source, draft: { case: drafted, warnings }, datasets }: MineCaseFormProps): ReactNode {
  const router = useRouter();
  const { actor } = useSession();

  const [dataset, setDataset] = useState(datasets[0] ?? "");
  const [graders, setGraders] = useState<string[]>([]);
  // What the execution gave may be megabytes, so it reaches a text box, and the request, only to be changed.
  const [edited, setEdited] = useState<Partial<Record<ValueName, ValueDraft>>>({});
  const slices = drafted.slices?.join(", ") ?? "";

  const save = useMutation({
    async mutationFn(typed: FormValues) {
      const issues: TextIssue[] = [];
      const values = Object.entries(edited).map(([field, value]) => [
        field,
        readValue(`case.${field}`, value, issues) ?? null,
      ]);
      if (issues.length > 0) throw invalidInput(issues);
      const name = dataset || (await api("POST /datasets", { name: typed.name?.trim() ?? "", owner: actor.name })).name;
      // Should the case be refused, the next try must not create the dataset again.
      setDataset(name);
      return api("POST /mining/cases", {
        ...source,
        dataset: name,
        split: typed.split as MinedSplit,
        case: {
          ...Object.fromEntries(values),
          id: typed["case.id"]?.trim(),
          severity: typed["case.severity"] || null,
          graders: graders.length > 0 ? graders : null,
          ...(typed["case.slices"] !== slices && { slices: splitNames(typed["case.slices"] ?? "") }),
        },
      });
    },
    onSuccess({ dataset, version, case_id }) {
      toast(`Saved version ${version} of ${dataset}.`);
      router.replace(paths.datasetCase(dataset, case_id));
    },
  });

  return (
    <Form onSubmit={save.mutate} error={save.error}>
      <Warnings warnings={warnings} />
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          name="dataset"
          label="Dataset"
          options={[...datasets, { value: "", label: "A new dataset" }]}
          value={dataset}
          onChange={({ target }) => setDataset(target.value)}
        />
        {!dataset && <TextField name="name" label="Name of the dataset" defaultValue="regressions" required />}
        <SelectField
          name="split"
          label="Split"
          hint="Regression: it must not come back. Challenge: it is hard."
          options={codeOptions(MINED_SPLITS)}
        />
        <TextField name="case.id" label="Id" defaultValue={drafted.id} required />
        <SelectField
          name="case.severity"
          label="Severity"
          options={[{ value: "", label: "Not set" }, ...codeOptions(SEVERITIES)]}
          defaultValue={drafted.severity}
        />
      </div>
      {VALUES.map(({ field, label, hint }) => {
        const edit = (value: ValueDraft): void => setEdited({ ...edited, [field]: value });
        if (!edited[field] && drafted[field] !== undefined)
          return (
            <div key={field} className="space-y-1.5">
              <JsonViewer label={label} value={drafted[field]} />
              <Button size="small" onClick={() => edit(toValueDraft(drafted[field]))}>
                {`Edit the ${label.toLowerCase()}`}
              </Button>
            </div>
          );
        const value = edited[field] ?? toValueDraft(undefined, field === "initial_state" ? "fields" : "text");
        return (
          <ValueField key={field} name={`case.${field}`} label={label} hint={hint} draft={value} onChange={edit} />
        );
      })}
      <TextField name="case.slices" label="Slices" hint="With commas between them." defaultValue={slices} />
      <GradersField chosen={graders} onChange={setGraders} />
      <p className="text-muted text-xs">
        A dataset's versions never change, so take personal data out before you save.
      </p>
      <div className="flex gap-2">
        <SubmitButton busy={save.isPending}>Save case</SubmitButton>
        <Button onClick={() => router.back()}>Cancel</Button>
      </div>
    </Form>
  );
}
