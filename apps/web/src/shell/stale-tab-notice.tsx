import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useSyncExternalStore } from "react";
import { api } from "@/client/api";
import { paths } from "@/client/paths";
import { isTabStale, markTabStale, onTabStale, pinnedOrganization } from "@/client/tab-organization";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";
import { toastError } from "@/ui/toast";

export function StaleTabNotice(): ReactNode {
  const isStale = useSyncExternalStore(onTabStale, isTabStale, () => false);
  const queries = useQueryClient();
  if (!isStale) return null;
  const switchBack = (): void =>
    void api("POST /auth/switch", { organization_id: pinnedOrganization() ?? "" }).then(() => {
      // No reload, which would take what is typed.
      markTabStale(false);
      void queries.invalidateQueries();
    }, toastError);
  const actions = (
    <>
      <Button size="small" onClick={switchBack}>
        Switch back
      </Button>
      <Button size="small" onClick={() => location.assign(paths.home())}>
        Go to the other one
      </Button>
    </>
  );
  return (
    <div className="px-4 pt-4">
      <Notice tone="warn" title="You switched organization in another tab" actions={actions}>
        This page still shows the one before, and can't load or change anything.
      </Notice>
    </div>
  );
}
