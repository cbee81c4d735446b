import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { useCan } from "@/client/session";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { FormDialog } from "@/ui/dialog";
import { splitLines } from "@/ui/form/draft-fields";
import { TextareaField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { saveEdit } from "@/ui/save-edit";
import { Loaded } from "@/ui/states";
import { toastApplied } from "@/ui/toast-applied";

async function save(values: FormValues, organization: object): Promise<void> {
  const failure_modes = splitLines(values.failure_modes ?? "");
  toastApplied(
    await saveEdit("POST /config", { organization: { failure_modes } }, { organization }),
    "Saved the failure modes.",
  );
}

export function FailureModesCard(): ReactNode {
  const query = useApi("GET /failure-modes", {});
  const edit = useCan("configure") && query.data && (
    <FormDialog
      title="Edit the failure modes"
      description="Experiments that are registered already keep the list that they began with."
      trigger={<Button size="small">Edit</Button>}
      submitLabel="Save failure modes"
      issuePrefix="organization."
      base={query.data}
      onSubmit={save}
    >
      <TextareaField
        name="failure_modes"
        label="Modes"
        hint="One on each line."
        rows={8}
        defaultValue={query.data.failure_modes.join("\n")}
      />
    </FormDialog>
  );
  return (
    <Card title="Failure modes" actions={edit}>
      <p className="max-w-3xl text-muted">
        Experiments sort failed runs into these. A failure that fits none is reported as unclassified.
      </p>
      <Loaded query={query} what="the failure modes">
        {({ failure_modes }) => (
          <ul className="flex flex-wrap gap-1.5">
            {failure_modes.map((mode) => (
              <li key={mode} className="min-w-0">
                <Badge>{mode}</Badge>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
