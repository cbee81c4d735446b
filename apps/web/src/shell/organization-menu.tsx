import { ChevronsUpDown, Plus, RotateCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan, useSession } from "@/client/session";
import { FormDialog } from "@/ui/dialog";
import { TextField } from "@/ui/form/fields";
import { Menu, MenuChoice, MenuItem, MenuSeparator } from "@/ui/menu";
import { toastError } from "@/ui/toast";
import { loadPage, mayLeave } from "@/ui/unsaved-work";
import { Logo } from "./logo.tsx";

/** A full page load, so that nothing fetched for one organization shows in the next. */
async function switchTo(organization_id: string): Promise<void> {
  await api("POST /auth/switch", { organization_id });
  loadPage(paths.home());
}

export function OrganizationMenu(): ReactNode {
  const { organization } = useSession();
  const canCreate = useCan("organization:manage");
  const [isCreating, setCreating] = useState(false);
  const trigger = (
    <button
      type="button"
      className="flex min-w-0 flex-1 items-center gap-2.5 rounded-md p-1.5 text-left hover:bg-hover"
    >
      <Logo className="size-7 shrink-0" />
      <span className="min-w-0 md:flex-1">
        <span className="block font-semibold leading-4">Crivo</span>
        <span className="sr-only">Switch from </span>
        <span className="block truncate text-muted text-xs">{organization.name}</span>
      </span>
      <ChevronsUpDown className="size-3.5 text-muted" />
    </button>
  );
  return (
    <>
      <Menu trigger={trigger} align="start">
        <OrganizationChoice />
        {canCreate && (
          <>
            <MenuSeparator />
            <MenuItem icon={Plus} onSelect={() => mayLeave() && setCreating(true)}>
              New organization
            </MenuItem>
          </>
        )}
      </Menu>
      {isCreating && (
        <FormDialog
          title="New organization"
          description="It starts empty, with you as its admin."
          submitLabel="Create organization"
          onClose={() => setCreating(false)}
          onSubmit={async ({ name = "" }) => switchTo((await api("POST /organizations", { name: name.trim() })).id)}
        >
          <TextField name="name" label="Name" required />
        </FormDialog>
      )}
    </>
  );
}

function OrganizationChoice(): ReactNode {
  const { organization } = useSession();
  const { data = [organization], isError, refetch } = useApiAll("GET /organizations", {});
  return (
    <>
      <MenuChoice
        label="Organizations"
        value={organization.id}
        options={data
          .map(({ id, name }) => ({ value: id, label: name }))
          .sort((a, b) => a.label.localeCompare(b.label))}
        onChange={(id) => mayLeave() && void switchTo(id).catch(toastError)}
      />
      {isError && (
        <MenuItem icon={RotateCw} onSelect={() => void refetch()}>
          Could not load the others. Try again
        </MenuItem>
      )}
    </>
  );
}
