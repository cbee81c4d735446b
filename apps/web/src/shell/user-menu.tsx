import { ChevronsUpDown, LogOut, Monitor, Moon, Sun, UserRound } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { paths } from "@/client/paths";
import { useSession } from "@/client/session";
import { humanize } from "@/ui/format";
import { Menu, MenuChoice, MenuItem, MenuSeparator } from "@/ui/menu";
import { toastError } from "@/ui/toast";
import { loadPage, mayLeave } from "@/ui/unsaved-work";
import { currentTheme, setTheme } from "./theme.ts";

const THEMES = [
  { value: "system", label: "System", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
];

export function UserMenu(): ReactNode {
  const { actor, role } = useSession();
  const router = useRouter();
  // A full page load, so that nothing fetched for this user stays in memory.
  const signOut = (): void => void api("POST /auth/sign-out", {}).then(() => loadPage(paths.signIn()), toastError);
  const trigger = (
    <button type="button" className="flex items-center gap-2.5 rounded-md p-1.5 text-left hover:bg-hover">
      <span
        aria-hidden
        className="grid size-7 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent text-xs uppercase"
      >
        {[...actor.name][0]}
      </span>
      <span className="min-w-0 flex-1">
        <span className="sr-only">Account: </span>
        <span className="block truncate font-medium leading-4">{actor.name}</span>
        <span className="block text-muted text-xs">{role && humanize(role)}</span>
      </span>
      <ChevronsUpDown className="size-3.5 text-muted" />
    </button>
  );
  return (
    <Menu trigger={trigger} align="start">
      <ThemeChoice />
      <MenuSeparator />
      <MenuItem icon={UserRound} onSelect={() => mayLeave() && router.push(paths.settings("account"))}>
        Your account
      </MenuItem>
      <MenuItem icon={LogOut} onSelect={() => mayLeave() && signOut()}>
        Sign out
      </MenuItem>
    </Menu>
  );
}

function ThemeChoice(): ReactNode {
  return <MenuChoice label="Theme" value={currentTheme()} options={THEMES} onChange={setTheme} />;
}
