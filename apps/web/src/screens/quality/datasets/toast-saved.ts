import type { RouteOutput } from "@/api/route-types";
import { formatNumber } from "@/ui/format";
import { toast } from "@/ui/toast";

type Saved = Omit<RouteOutput<"POST /datasets/{name}/versions">, "placements">;

export function describeChanges({ added, updated, removed }: Saved): string {
  return Object.entries({ added, changed: updated, removed })
    .flatMap(([word, count]) => (count > 0 ? `${formatNumber(count)} ${word}` : []))
    .join(", ");
}

export function toastSaved(saved: Saved): void {
  toast(
    saved.changed
      ? `Saved version ${saved.version}: ${describeChanges(saved)}.`
      : "Nothing changed, so there is no new version.",
  );
}
