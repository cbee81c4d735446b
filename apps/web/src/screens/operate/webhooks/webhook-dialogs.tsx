import type { ReactNode } from "react";
import { api } from "@/client/api";
import type { Webhook } from "@/client/resources";
import { Snippet } from "@/ui/copy-button";
import { CloseButton, Dialog, DialogActions, FormDialog } from "@/ui/dialog";
import { Checkbox, optionsOf } from "@/ui/form/controls";
import { SelectField, TextField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { saveEdit } from "@/ui/save-edit";
import { FORMATS, SUBSCRIPTIONS, type Subscription } from "./vocabulary.ts";

export type WithSecret = Webhook & { secret: string };
type Closable = { onClose: () => void };
type Revealing = Closable & { onSecret: (webhook: WithSecret) => void };

const ALL_EVENTS = Object.keys(SUBSCRIPTIONS) as Subscription[];

/** Without `webhook`, it adds one. */
export function WebhookEditor({ webhook, onSecret, onClose }: Revealing & { webhook?: Webhook }): ReactNode {
  const save = async ({ name = "", url = "", format, ...ticked }: FormValues, base?: Webhook): Promise<unknown> => {
    const events = ALL_EVENTS.filter((event) => event in ticked);
    const settings = { name: name.trim(), format: format as Webhook["format"], events };
    if (base) return saveEdit("PUT /webhooks/{id}", { id: base.id, ...settings, url: url.trim() || undefined }, base);
    return onSecret(await api("POST /webhooks", { ...settings, url }));
  };
  return (
    <FormDialog
      title={webhook ? `Edit ${webhook.name}` : "Add a webhook"}
      submitLabel={webhook ? "Save" : "Add webhook"}
      base={webhook}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField name="name" label="Name" defaultValue={webhook?.name} placeholder="Release channel" required />
      <TextField
        name="url"
        label="URL"
        type="url"
        required={!webhook}
        placeholder={webhook ? `${webhook.origin}/…` : "https://"}
        hint={webhook ? "Leave it empty to keep the present one." : "Stored encrypted. Only its host is shown again."}
      />
      <SelectField
        name="format"
        label="Format"
        options={optionsOf(FORMATS)}
        defaultValue={webhook?.format}
        hint="JSON is for your own service. A Slack message suits a Slack or Mattermost incoming webhook."
      />
      <fieldset>
        <legend className="mb-1.5 font-medium">Events</legend>
        <div className="grid grid-cols-2 gap-x-4 gap-y-1.5">
          {ALL_EVENTS.map((event) => (
            <Checkbox
              key={event}
              name={event}
              label={SUBSCRIPTIONS[event]}
              defaultChecked={webhook ? webhook.events.includes(event) : event !== "gate.passed"}
            />
          ))}
        </div>
      </fieldset>
    </FormDialog>
  );
}

export function RotateDialog({ webhook, onSecret, onClose }: Revealing & { webhook: Webhook }): ReactNode {
  const rotate = ({ overlap_hours }: FormValues): Promise<void> =>
    api("POST /webhooks/{id}/rotate-secret", { id: webhook.id, overlap_hours: Number(overlap_hours) }).then(onSecret);
  return (
    <FormDialog
      title={`Rotate the secret of ${webhook.name}`}
      submitLabel="Rotate secret"
      onSubmit={rotate}
      onClose={onClose}
    >
      <SelectField
        name="overlap_hours"
        label="The present secret stops signing"
        hint="Until then each delivery carries both signatures, so the receiver can change over without missing one."
        options={[
          { value: "24", label: "In 24 hours" },
          { value: "168", label: "In 7 days" },
          { value: "0", label: "Now" },
        ]}
      />
    </FormDialog>
  );
}

export function RemoveDialog({ webhook, onClose }: Closable & { webhook: Webhook }): ReactNode {
  return (
    <FormDialog
      title={`Remove ${webhook.name}?`}
      description="Its URL and secret are forgotten, and its pending deliveries cancelled. The log stays."
      submitLabel="Remove webhook"
      danger
      onSubmit={() => api("POST /webhooks/{id}/remove", { id: webhook.id })}
      onClose={onClose}
    />
  );
}

export function SecretDialog({ webhook, onClose }: Closable & { webhook: WithSecret }): ReactNode {
  const use =
    webhook.format === "slack"
      ? "Slack ignores signatures, so you need it only for a receiver that checks them."
      : "Give it to a Standard Webhooks library to check that a delivery came from Crivo.";
  return (
    <Dialog title={`Signing secret of ${webhook.name}`} description={`It is shown only now. ${use}`} onClose={onClose}>
      <Snippet text={webhook.secret} what="the secret" />
      <DialogActions>
        <CloseButton variant="primary">Done</CloseButton>
      </DialogActions>
    </Dialog>
  );
}
