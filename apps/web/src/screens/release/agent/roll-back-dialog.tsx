import { Redo2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import type { RowOf } from "@/client/hooks";
import { Button } from "@/ui/button";
import { Dialog, DialogForm, FormDialog, OptionalReasonField } from "@/ui/dialog";
import { SelectField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { Notice } from "@/ui/notice";
import { toast } from "@/ui/toast";
import { ClearHarmDialog } from "./clear-harm-dialog.tsx";

type RollBackProps = {
  agent: string;
  to: string;
  /** The environment's moves, the latest first. */
  moves: RowOf<"GET /promotions">[];
  /** Those that stand against the agent's versions. */
  harms: RowOf<"GET /harms">[];
};

/** Roll back, and Undo once the version that a rollback removed has been cleared. */
export function RollBackActions({ agent, to, moves, harms }: RollBackProps): ReactNode {
  const [last, beforeLast] = moves;
  if (!last || !beforeLast) return null;
  const holder = last.version;
  const earlier = [...new Set(moves.map(({ version }) => version))].filter((version) => version !== holder);
  const sound = earlier.filter((version) => !harms.some((harm) => harm.version === version));
  const removed = last.kind === "rollback" ? beforeLast.version : null;
  // The version that the last rollback removed is never preselected, even after it is cleared.
  const usual = sound.find((version) => version !== removed);

  const rollBack = async ({ version, reason }: FormValues, undo?: boolean): Promise<void> => {
    const request = { agent, to, version: version ?? "", reason: reason?.trim() || undefined, undo };
    const { open_blocks } = await api("POST /rollbacks", request);
    toast(`${version} is back in ${to}${open_blocks.length ? ", with a blocking alert still open on it" : ""}.`);
  };
  return (
    <div className="flex shrink-0 flex-col items-end gap-2">
      <Dialog
        title={`Roll back ${to}`}
        description={`A version that held this environment before needs no pass. The rollback will stand against ${holder}, in every environment, until an editor clears it.`}
        trigger={
          <Button size="small" icon={Undo2}>
            Roll back
          </Button>
        }
      >
        {sound.length === 0 && <p className="font-medium">Harm stands against every version that held {to} before.</p>}
        {harms
          .filter(({ version }) => earlier.includes(version))
          .map((harm) => (
            <Notice
              key={harm.id}
              tone="warn"
              title={`${harm.version} can't be put back`}
              actions={<ClearHarmDialog {...harm} />}
            >
              {harm.summary}
            </Notice>
          ))}
        {sound.length > 0 && (
          <DialogForm danger submitLabel="Roll back" onSubmit={(values) => rollBack(values)}>
            <SelectField
              name="version"
              label="Version to put back"
              options={usual ? sound : [{ value: "", label: "Choose a version" }, ...sound]}
              defaultValue={usual ?? ""}
              required
            />
            <OptionalReasonField />
          </DialogForm>
        )}
      </Dialog>
      {removed && sound.includes(removed) && (
        <FormDialog
          title={`Undo the rollback of ${to}`}
          description={`For a drill or a mistake: ${removed} goes back with no pass, and nothing is held against ${holder}.`}
          trigger={
            <Button size="small" icon={Redo2}>
              Undo
            </Button>
          }
          submitLabel={`Put ${removed} back`}
          onSubmit={(values) => rollBack({ ...values, version: removed }, true)}
        >
          <OptionalReasonField />
        </FormDialog>
      )}
    </div>
  );
}
