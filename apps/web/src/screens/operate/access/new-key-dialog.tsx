import { SCOPES, type Scope } from "@crivo/core/access/permissions";
import { DAY_MS } from "@crivo/core/time/durations";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { NewButton } from "@/ui/button";
import { Dialog, DialogForm } from "@/ui/dialog";
import { Checkbox } from "@/ui/form/controls";
import { splitLines } from "@/ui/form/draft-fields";
import { SelectField, TextareaField, TextField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { Code } from "@/ui/values";
import { ShownOnce } from "./shown-once.tsx";

const MEANINGS: Record<Scope, string> = {
  ingest: "Send executions and manifests. For an agent.",
  read: "Read every record, executions included.",
  gate: "Start sweeps and ask the gate. For CI.",
  promote: "Ask the gate, promote and roll back. For CD.",
  configure: "Change evaluators and policies, and resolve alerts. Not for the CI that they stop.",
  score: "Read the runs that code evaluators sample, and score them. For your scorer, never an agent.",
  holdout: "Read holdout cases and their runs. CI runs experiments without it.",
  admin: "Everything, with members, keys and overrides.",
};

const LIFETIMES = [
  ...["7", "30", "90", "365"].map((value) => ({ value, label: `In ${value} days` })),
  { value: "", label: "Never" },
];

export function NewKeyDialog(): ReactNode {
  const trigger = <NewButton>New key</NewButton>;
  return (
    <Dialog title="New API key" trigger={trigger} wide>
      <NewKeySteps />
    </Dialog>
  );
}

function NewKeySteps(): ReactNode {
  const [secret, setSecret] = useState<string | null>(null);
  // Not the time of the click, or a second click would be another request, and make another key.
  const [openedAt] = useState(Date.now);
  if (secret) {
    return (
      <ShownOnce secret={secret} what="the key">
        Send it as <Code>Authorization: Bearer KEY</Code>, or set <Code>CRIVO_API_KEY</Code> for the CLI.
      </ShownOnce>
    );
  }
  const create = async ({ name = "", agents = "", expires_at: days, ...ticked }: FormValues): Promise<void> => {
    const { key } = await api("POST /api-keys", {
      name: name.trim(),
      scopes: SCOPES.filter((scope) => ticked[scope]),
      agents: splitLines(agents),
      expires_at: days ? new Date(openedAt + Number(days) * DAY_MS).toISOString() : null,
    });
    setSecret(key);
  };
  return (
    <DialogForm submitLabel="Create key" staysOpen onSubmit={create}>
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField name="name" label="Name" hint="What will use it." required />
        <SelectField name="expires_at" label="Expires" options={LIFETIMES} defaultValue="90" />
      </div>
      <fieldset>
        <legend className="mb-1.5 font-medium">Scopes</legend>
        <div className="grid gap-x-4 gap-y-2.5 sm:grid-cols-2">
          {SCOPES.map((scope) => (
            <Checkbox key={scope} name={scope} label={scope} hint={MEANINGS[scope]} />
          ))}
        </div>
      </fieldset>
      <TextareaField
        name="agents"
        label="Only these agents"
        rows={2}
        hint="One name a line; an agent need not exist yet. Empty means every agent. A key with configure or admin can't be limited."
      />
    </DialogForm>
  );
}
