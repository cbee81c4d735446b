"use client";

import { clsx } from "clsx";
import { Menu, X } from "lucide-react";
import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useSession } from "@/client/session";
import { IconButton } from "@/ui/button";
import { ConflictDialog } from "@/ui/conflict-dialog";
import { Link } from "@/ui/link";
import { NAVIGATION } from "./navigation.ts";
import { OrganizationMenu } from "./organization-menu.tsx";
import { StaleTabNotice } from "./stale-tab-notice.tsx";
import { UserMenu } from "./user-menu.tsx";

/** A sidebar on a wide screen; on a narrow one, a bar whose menu unfolds. */
export function AppShell({ children }: { children: ReactNode }): ReactNode {
  const { permissions } = useSession();
  const section = `/${usePathname().split("/")[1]}`;
  const [isUnfolded, setUnfolded] = useState(false);
  const destinations = NAVIGATION.filter(({ permission }) => !permission || permissions.includes(permission));

  return (
    <div className="flex min-h-dvh flex-col md:flex-row">
      <ConflictDialog />
      <header className="sticky top-0 z-30 flex shrink-0 flex-col bg-canvas px-3 max-md:border-b md:h-dvh md:w-56">
        <a href="#main" className="absolute top-2 z-10 rounded-md bg-raised px-3 py-2 shadow-float not-focus:sr-only">
          Skip to content
        </a>
        <div className="flex h-12 items-center gap-2.5 md:h-16">
          <OrganizationMenu />
          <IconButton
            icon={isUnfolded ? X : Menu}
            label="Menu"
            aria-expanded={isUnfolded}
            onClick={() => setUnfolded(!isUnfolded)}
            className="size-9 md:hidden"
          />
        </div>
        <div
          className={clsx("flex min-h-0 flex-1 flex-col justify-between gap-4 pb-3", !isUnfolded && "max-md:hidden")}
        >
          <nav aria-label="Main" className="space-y-0.5 overflow-y-auto">
            {destinations.map(({ label, href, icon: Icon, alsoAt }) => (
              <Link
                key={href}
                href={href}
                aria-current={href === section || alsoAt?.includes(section) ? "page" : undefined}
                onClick={() => setUnfolded(false)}
                className="flex h-10 items-center gap-2.5 rounded-md px-2.5 font-medium text-muted -outline-offset-2 hover:bg-hover hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink md:h-8"
              >
                <Icon />
                {label}
              </Link>
            ))}
          </nav>
          <UserMenu />
        </div>
      </header>
      <main id="main" className="min-w-0 flex-1 bg-surface md:border-l">
        <StaleTabNotice />
        {children}
      </main>
    </div>
  );
}
