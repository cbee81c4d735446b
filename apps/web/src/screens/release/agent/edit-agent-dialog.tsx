import { riskSchema } from "@crivo/core/governance/governance-file";
import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { Agent } from "@/client/resources";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { codeOptions } from "@/ui/form/controls";
import { SelectField, TextField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { saveEdit } from "@/ui/save-edit";
import { toastApplied } from "@/ui/toast-applied";

const RISKS = [{ value: "", label: "Not rated" }, ...codeOptions(riskSchema.options)];

export function EditAgentDialog({ agent }: { agent: Agent }): ReactNode {
  if (!useCan("configure")) return null;
  const save = async ({ owner, risk }: FormValues, base: Agent): Promise<void> => {
    const entry = { name: agent.name, owner: owner?.trim() || undefined, risk: riskSchema.safeParse(risk).data };
    toastApplied(await saveEdit("POST /config", { agents: [entry] }, { agents: [base] }), `Saved ${agent.name}.`);
  };
  return (
    <FormDialog
      title={`Edit ${agent.name}`}
      trigger={<Button icon={Pencil}>Edit</Button>}
      submitLabel="Save agent"
      issuePrefix="agents[0]."
      base={agent}
      onSubmit={save}
    >
      <TextField name="owner" label="Owner" hint="A person or a team." defaultValue={agent.owner ?? ""} />
      <SelectField name="risk" label="Risk" options={RISKS} defaultValue={agent.risk ?? ""} />
    </FormDialog>
  );
}
