import { useRouter } from "next/navigation";
import type { ReactElement, ReactNode } from "react";
import { api } from "@/client/api";
import { paths } from "@/client/paths";
import type { Dataset } from "@/client/resources";
import { useSession } from "@/client/session";
import { FormDialog } from "@/ui/dialog";
import { TextareaField, TextField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { saveEdit } from "@/ui/save-edit";

export function DatasetDialog({ dataset, trigger }: { dataset?: Dataset; trigger: ReactElement }): ReactNode {
  const router = useRouter();
  const { actor } = useSession();
  const save = async (
    { name = "", owner = "", description, refresh_by }: FormValues,
    base?: Dataset,
  ): Promise<unknown> => {
    const settings = { owner: owner.trim(), description, refresh_by: refresh_by || null };
    if (base) return saveEdit("PUT /datasets/{name}", { name: base.name, ...settings }, base);
    const created = await api("POST /datasets", { name: name.trim(), ...settings });
    return router.push(paths.dataset(created.name));
  };
  return (
    <FormDialog
      title={dataset ? `Edit ${dataset.name}` : "New dataset"}
      trigger={trigger}
      submitLabel={dataset ? "Save dataset" : "Create dataset"}
      base={dataset}
      onSubmit={save}
    >
      {!dataset && <TextField name="name" label="Name" hint="Experiments name it, so it can't change." required />}
      <TextField
        name="owner"
        label="Owner"
        hint="The person or team that answers for the cases."
        defaultValue={dataset?.owner ?? actor.name}
        required
      />
      <TextField
        name="refresh_by"
        label="Refresh by"
        type="date"
        hint="After this day the dataset is flagged as overdue."
        defaultValue={dataset?.refresh_by ?? ""}
      />
      <TextareaField name="description" label="Description" defaultValue={dataset?.description ?? ""} />
    </FormDialog>
  );
}
