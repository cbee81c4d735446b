import type { GateFacts, PolicyFacts } from "@crivo/core/gate/facts";
import { isRiskPolicy } from "@crivo/core/gate/risk";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import { formatNumber } from "@/ui/format";
import { countColumn } from "@/ui/table/columns";
import { Cell, type Column, Table } from "@/ui/table/table";
import { TextLink } from "@/ui/text-link";
import { Muted, Time } from "@/ui/values";
import { formatScoreCount } from "./score-count.ts";

function countUnjudged(policy: PolicyFacts): number {
  // A risk policy counts the version's own in its sample, along with those that still wait.
  const inSample = isRiskPolicy(policy) ? (policy.risk?.whole.counts.unjudged ?? 0) - policy.awaiting_judgment : 0;
  return Math.max(0, inSample) + policy.untested + policy.retrying + policy.unjudged_always + policy.unjudged_sampled;
}

/** What each block policy that covers the agent has to go on. */
export function Evidence({ facts }: { facts: GateFacts }): ReactNode {
  const { agent, version, settings, policies, cutoff } = facts;
  if (policies.length === 0) return null;
  const columns: Column<PolicyFacts>[] = [
    { header: "Block policy", cell: ({ name, condition }) => <Cell note={condition}>{name}</Cell> },
    {
      header: "Evaluator",
      hideBelow: "sm",
      cell: ({ evaluator, evaluator_version: number }) => (
        <Cell>
          {evaluator} <Muted>{number ? `v${number}` : "unapproved"}</Muted>
        </Cell>
      ),
    },
    {
      header: "Scores",
      align: "right",
      cell: ({ scores, evaluator, window, risk }) => (
        <TextLink quiet href={paths.evaluations({ agent, version, evaluator, status: "scored" })}>
          {formatScoreCount(scores, settings)}{" "}
          {!isRiskPolicy({ risk }) && (
            <Muted>({formatNumber(Math.max(settings.min_evaluations, window?.evaluations ?? 0))} needed)</Muted>
          )}
        </TextLink>
      ),
    },
    countColumn("Waiting", (policy) => policy.never_sampled + policy.awaiting_sweep + policy.awaiting_judgment, {
      hideBelow: "sm",
    }),
    countColumn("Unjudged", countUnjudged, { hideBelow: "sm" }),
  ];
  return (
    <div className="border-t">
      <Table label="Evidence" columns={columns} rows={policies} />
      {cutoff && (
        <p className="border-t px-4 py-2 text-muted text-xs">
          Executions received after <Time exact value={cutoff} /> are not waited for.
        </p>
      )}
    </div>
  );
}
