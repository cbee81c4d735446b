import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { Dialog, DialogForm, ReasonField } from "@/ui/dialog";
import type { FormValues } from "@/ui/form/form";
import { Notice } from "@/ui/notice";
import { Loaded } from "@/ui/states";
import { toast, toastWaiting } from "@/ui/toast";

/** `adopt` words it for a version that already runs there. */
type OverrideProps = { agent: string; version: string; to: string; adopt?: boolean };

export function OverrideDialog(props: OverrideProps): ReactNode {
  if (!useCan("override")) return null;
  const { version, to, adopt } = props;
  return (
    <Dialog
      title={adopt ? `Adopt ${version} in ${to}` : `Override the gate for ${version}`}
      description={`${version} will hold ${to} whatever the gate says. It is recorded as an override, with the gate's own verdict, and never counts as a pass.`}
      trigger={<Button size={adopt ? "small" : "normal"}>{adopt ? "Adopt" : "Override"}</Button>}
    >
      <OverrideForm {...props} />
    </Dialog>
  );
}

/** It names only the harms that it shows, so the server refuses it if another has come since. */
function OverrideForm({ agent, version, to, adopt }: OverrideProps): ReactNode {
  const query = useApiAll("GET /harms", { agent, version, status: "standing" });
  const override = async ({ reason = "" }: FormValues): Promise<void> => {
    const despite = query.data?.map(({ id }) => id);
    const { status } = await api("POST /overrides", { agent, version, to, reason, despite });
    if (status !== "pending") toast(`${version} now holds ${to}.`);
    else toastWaiting("The override waits for a second admin.", { label: "See Approvals", href: paths.approvals() });
  };
  const usualLabel = adopt ? "Adopt by override" : "Override the gate";
  return (
    <Loaded query={query} what="what stands against this version">
      {(harms) => (
        <DialogForm
          danger
          submitLabel={harms.length > 0 ? "Override despite the harm" : usualLabel}
          onSubmit={override}
        >
          {harms.map(({ id, summary }) => (
            <Notice key={id} tone="bad" title={`Harm stands against ${version}`}>
              {summary} An override doesn't clear it.
            </Notice>
          ))}
          <ReasonField />
        </DialogForm>
      )}
    </Loaded>
  );
}
