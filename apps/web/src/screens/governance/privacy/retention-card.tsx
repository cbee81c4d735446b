import { countOf } from "@crivo/core/values/text";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { useApiMutation } from "@/client/hooks";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { FormDialog } from "@/ui/dialog";
import { TextField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";
import { saveEdit } from "@/ui/save-edit";
import { toast } from "@/ui/toast";
import { toastApplied } from "@/ui/toast-applied";

/** Text that is not a number is sent as 0, which is refused. NaN would be sent as null, which means for ever. */
function readDays(text: string): number | null {
  return text.trim() === "" ? null : Number(text) || 0;
}

export function RetentionCard({ days }: { days: number | null }): ReactNode {
  const canManage = useCan("organization:manage");
  const [base, setBase] = useState({ retention_days: days });
  const [typed, setTyped] = useState(String(days ?? ""));
  const save = async (): Promise<void> => {
    const result = await saveEdit("PUT /privacy", { retention_days }, base);
    const stored = await api("GET /privacy", {});
    setBase(stored);
    setTyped(String(stored.retention_days ?? ""));
    toastApplied(result, "Retention changed");
  };
  const trial = useApiMutation("PUT /privacy", {
    onSuccess: ({ changes, pending }) => changes.length + pending.length === 0 && toast("That is the period in force"),
  });
  const change = trial.data?.changes[0] ?? trial.data?.pending[0];
  const retention_days = trial.variables?.retention_days;
  return (
    <Card title="Retention">
      <p>
        {days === null
          ? "Content is kept for ever."
          : `An execution's content is removed ${countOf(days, "day")} after it arrives.`}
      </p>
      {canManage && (
        <Form
          error={trial.error}
          saved={base}
          onSubmit={({ retention_days = "" }) =>
            trial.mutate({ retention_days: readDays(retention_days), dry_run: true })
          }
        >
          <TextField
            name="retention_days"
            label="Days to keep content"
            hint="Leave it empty to keep content for ever."
            inputMode="numeric"
            className="max-w-xs"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <Button type="submit" busy={trial.isPending}>
            Review the change
          </Button>
        </Form>
      )}
      {change && (
        <FormDialog
          title="Change the retention period"
          description={`${change.summary} What is removed can't be brought back.`}
          submitLabel="Change period"
          danger={retention_days !== null}
          onClose={trial.reset}
          onSubmit={save}
        />
      )}
    </Card>
  );
}
