import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { Card } from "@/ui/card";
import { Select } from "@/ui/form/controls";
import { NothingYet } from "@/ui/states";
import { useUrlState } from "@/ui/use-url-state";
import { FiguresTable } from "./figures.tsx";

export type Report = RouteOutput<"GET /evaluators/{name}/calibration">;

const SLICINGS = [
  { value: "slices", label: "By the executions' slices" },
  { value: "agent", label: "By agent" },
  { value: "version", label: "By agent version" },
  { value: "environment", label: "By environment" },
  { value: "outcome", label: "By outcome" },
];

export function SlicesCard({ report: { slices, slice_count } }: { report: Report }): ReactNode {
  const [url, setUrl] = useUrlState();
  return (
    <Card
      flush
      title="Slices"
      description={slice_count > slices.length && `The ${slices.length} largest of ${slice_count}.`}
      actions={
        <Select
          aria-label="Slice by"
          options={SLICINGS}
          value={url.get("slice_by") ?? "slices"}
          onChange={({ target }) => setUrl({ slice_by: target.value })}
        />
      }
    >
      {slices.length > 0 ? (
        <FiguresTable
          label="Slices"
          heading="Slice"
          groups={slices.map(({ slice, figures }) => ({ name: slice, figures }))}
        />
      ) : (
        <NothingYet title="No slices">The labelled executions don't give this field.</NothingYet>
      )}
    </Card>
  );
}
