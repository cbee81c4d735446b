import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { Card } from "@/ui/card";
import { Loaded, NothingYet } from "@/ui/states";
import type { Subject } from "./cases-table.tsx";
import { FiguresTable } from "./figures.tsx";

const points = (share: number): string =>
  (share * 100).toLocaleString("en-US", { maximumFractionDigits: 1, signDisplay: "exceptZero" });

export function ComparisonCard({ subject, against }: { subject: Subject; against: number }): ReactNode {
  const query = useApi("GET /evaluators/{name}/calibration/comparison", { ...subject, against });
  return (
    <Card flush title="Side by side" description="On the labels that both versions have judged.">
      <Loaded query={query} what="the comparison">
        {({ labels, version, against: other, improved, regressed, difference }) =>
          labels > 0 ? (
            <>
              <FiguresTable
                label="Versions"
                heading="Version"
                groups={[version, other].map(({ evaluator_version, figures }) => ({
                  name: `v${evaluator_version}`,
                  figures,
                }))}
              />
              <p className="border-t px-4 py-3">
                v{version.evaluator_version} is right on {countOf(improved, "label")} that v{against} misses, and misses{" "}
                {regressed} on which v{against} is right.{" "}
                {difference
                  ? `On those whose choice is known, that is ${points(difference.estimate)} points (${points(difference.low)} to ${points(difference.high)}).`
                  : "None is known to be a fair choice of runs, so which is better on the traffic is unknown."}
              </p>
            </>
          ) : (
            <NothingYet title="No labels in common">Have both versions judge the labelled executions.</NothingYet>
          )
        }
      </Loaded>
    </Card>
  );
}
