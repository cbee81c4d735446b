import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { Notice } from "@/ui/notice";
import { describeChanges } from "./toast-saved.ts";

export type Preview = RouteOutput<"POST /datasets/{name}/imports">;

function describePlacement({ from, to, cases }: Preview["placements"][number]): string {
  if (from === null) return `To ${to}: ${countOf(cases, "new case")}`;
  return from === to
    ? `Staying in ${to}: ${countOf(cases, "case")}`
    : `From ${from} to ${to}: ${countOf(cases, "case")}`;
}

export function UploadPreview({ preview }: { preview: Preview }): ReactNode {
  const opensHoldout = preview.placements.some(({ from, to }) => from === "holdout" && to !== "holdout");
  return (
    <Notice tone={opensHoldout || preview.removed > 0 ? "warn" : "neutral"} title="Nothing is saved yet">
      <ul aria-label="Where the cases go" className="my-1 space-y-1">
        {preview.placements.map(describePlacement).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <p>
        {preview.changed ? `Saving makes a new version: ${describeChanges(preview)}.` : "Saving would change nothing."}
        {opensHoldout && " Every member can read a case that leaves the holdout."}
      </p>
    </Notice>
  );
}
