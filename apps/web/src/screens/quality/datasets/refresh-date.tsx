import type { ReactNode } from "react";
import type { Dataset } from "@/client/resources";
import { Badge } from "@/ui/badge";
import { Muted } from "@/ui/values";

export function RefreshDate({ refresh_by, overdue }: Dataset): ReactNode {
  if (!refresh_by) return <Muted>Not set</Muted>;
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      <time dateTime={refresh_by} className="whitespace-nowrap">
        {new Date(refresh_by).toLocaleDateString("en-US", { dateStyle: "medium", timeZone: "UTC" })}
      </time>
      {overdue && (
        <Badge tone="warn" dot>
          Overdue
        </Badge>
      )}
    </span>
  );
}
