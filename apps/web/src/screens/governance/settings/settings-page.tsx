import type { Permission } from "@crivo/core/access/permissions";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import { useSession } from "@/client/session";
import { Link } from "@/ui/link";
import { Page } from "@/ui/page";

const SECTIONS: { id: string; label: string; permission?: Permission }[] = [
  { id: "organization", label: "Organization" },
  { id: "members", label: "Members" },
  { id: "keys", label: "API keys", permission: "keys:manage" },
  { id: "providers", label: "Providers" },
  { id: "environments", label: "Environments" },
  { id: "webhooks", label: "Webhooks", permission: "webhooks:manage" },
  { id: "privacy", label: "Privacy" },
  { id: "account", label: "Your account" },
];

type SettingsPageProps = { section: string; description: ReactNode; actions?: ReactNode; children: ReactNode };

/** The frame of every page under /settings. */
export function SettingsPage({ section, description, actions, children }: SettingsPageProps): ReactNode {
  const { permissions } = useSession();
  const shown = SECTIONS.filter(({ permission }) => !permission || permissions.includes(permission));
  return (
    <Page title="Settings">
      <nav aria-label="Settings" className="flex flex-wrap gap-x-5 shadow-[inset_0_-1px_var(--color-line)]">
        {shown.map(({ id, label }) => (
          <Link
            key={id}
            href={paths.settings(id)}
            aria-current={id === section ? "page" : undefined}
            className="flex h-9 shrink-0 items-center border-transparent border-b-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {label}
          </Link>
        ))}
      </nav>
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
        <p className="max-w-3xl flex-[1_1_20rem] text-muted">{description}</p>
        {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
      </div>
      {children}
    </Page>
  );
}
