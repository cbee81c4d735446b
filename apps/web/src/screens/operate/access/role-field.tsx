import { ROLES, type Role } from "@crivo/core/access/permissions";
import type { ReactNode } from "react";
import { codeOptions } from "@/ui/form/controls";
import { SelectField } from "@/ui/form/fields";

const MEANINGS: Record<Role, string> = {
  viewer: "Reads every record, and changes nothing.",
  reviewer: "Reads every record, and acknowledges alerts.",
  editor: "Reviews, and also configures, approves, resolves alerts and promotes.",
  admin: "Edits, and also manages members, keys, providers and webhooks, and overrides the gate.",
};

export function RoleField({ role, onChange }: { role: Role; onChange: (role: Role) => void }): ReactNode {
  return (
    <SelectField
      name="role"
      label="Role"
      hint={MEANINGS[role]}
      options={codeOptions(ROLES)}
      value={role}
      onChange={(event) => onChange(event.target.value as Role)}
    />
  );
}
