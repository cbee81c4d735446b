import type { Criterion, ReleaseVerdict } from "@crivo/core/experiments/criterion";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import type { ExperimentResult } from "@/client/resources";
import { Banner } from "@/screens/release/gate/verdict";
import { VerdictBadge } from "@/ui/badge";
import { ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { humanize } from "@/ui/format";

const HEADLINES: Record<ReleaseVerdict, string> = {
  pass: "meets the release gate",
  fail: "does not meet the release gate",
  inconclusive: "has not been shown to meet the release gate",
};
const ORDER: ReleaseVerdict[] = ["fail", "inconclusive", "pass"];

const TITLES = new Map([
  ["primary", "Whole-task success"],
  ["no_loss", "No loss of success"],
  ["any_success", "At least one success"],
  ["safety.high_risk_failure_upper_bound", "Bound on high-risk failures"],
  ["regressions.max_failed_cases", "Regression cases"],
  ["reliability.critical_case_pass_power_k", "pass^k on critical cases"],
  ["efficiency.max_cost_increase_per_success", "Cost per success"],
  ["efficiency.max_p95_latency_increase_ms", "Latency, p95"],
]);
const PREFIXES = new Map([
  ["safety", "Hard failure"],
  ["slices", "No major regression in"],
  ["non_inferiority", "No worse in"],
]);

function titleOf({ name }: Criterion): string {
  const [section = "", ...rest] = name.split(".");
  const prefix = PREFIXES.get(section);
  return TITLES.get(name) ?? (prefix ? `${prefix} ${rest.join(".")}` : humanize(rest.at(-1) ?? section));
}

type VerdictCardProps = { result: ExperimentResult };

export function VerdictCard({ result: { verdict, agent, candidate, analysis } }: VerdictCardProps): ReactNode {
  const criteria = analysis.criteria?.toSorted((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict));
  return (
    <Card flush>
      <Banner
        verdict={verdict}
        title={verdict ? `${candidate} ${HEADLINES[verdict]}` : "A report only: no release gate was registered"}
        actions={
          verdict && <ButtonLink href={paths.agent(agent, { version: candidate })}>See the promotion gate</ButtonLink>
        }
      >
        On the {analysis.split} split: {analysis.conclusion}
      </Banner>
      {criteria && (
        <ul aria-label="Criteria" className="divide-y">
          {criteria.map((criterion) => (
            <li
              key={criterion.name}
              className="wrap-anywhere grid grid-cols-[6.5rem_1fr] gap-x-3 gap-y-1 px-4 py-2.5 lg:grid-cols-[6.5rem_16rem_1fr]"
            >
              <div>
                <VerdictBadge value={criterion.verdict} />
              </div>
              <p title={criterion.name} className="font-medium">
                {titleOf(criterion)}
              </p>
              <p className="max-lg:col-span-full">{criterion.message}</p>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
