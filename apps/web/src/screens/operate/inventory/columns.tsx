import { can } from "@crivo/core/evaluators/kinds";
import { unitOf } from "@crivo/core/evaluators/unit";
import { hasPanel } from "@crivo/core/panels/members";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import type { RowOf } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Evaluator } from "@/client/resources";
import { useCan } from "@/client/session";
import { CalibrationBadge } from "@/screens/quality/calibration/status";
import { ApproveDialog } from "@/screens/quality/evaluators/approve-dialog";
import { describeSampling } from "@/screens/quality/evaluators/describe-sampling";
import { StateBadge } from "@/screens/quality/evaluators/state-badge";
import { liveDefinitionOf } from "@/screens/records/evaluators/evaluator";
import { Badge, RiskBadge } from "@/ui/badge";
import { Cell, type Column, LinkCell } from "@/ui/table/table";
import { Muted, Time } from "@/ui/values";

type Agent = RowOf<"GET /agents">;

const ASSET_COLUMNS: Column<Agent | Evaluator>[] = [
  { header: "Owner", hideBelow: "md", cell: ({ owner }) => (owner ? <Cell>{owner}</Cell> : <Muted>No owner</Muted>) },
  {
    header: "Risk",
    hideBelow: "sm",
    cell: ({ risk }) => (risk ? <RiskBadge value={risk} /> : <Muted>Not rated</Muted>),
  },
];

export const AGENT_COLUMNS: Column<Agent>[] = [
  {
    header: "Agent",
    cell: ({ name, ungoverned: [deployment] }) => (
      <LinkCell
        href={paths.agent(name)}
        text={name}
        note={deployment && <Badge tone="warn">{`Ungoverned in ${deployment.environment}`}</Badge>}
      />
    ),
  },
  ...ASSET_COLUMNS,
  { header: "Latest", cell: ({ latest_version }) => <Cell>{latest_version ?? <Muted>None</Muted>}</Cell> },
  {
    header: "Promoted to",
    hideBelow: "sm",
    cell: ({ environments }) => {
      const held = environments.filter(({ version }) => version !== null);
      if (held.length === 0) return <Muted>Nowhere yet</Muted>;
      return (
        <div className="flex max-w-80 flex-wrap gap-1">
          {held.map(({ name, version, kind }) => (
            <Badge
              key={name}
              tone={kind === "override" ? "warn" : "neutral"}
            >{`${name}: ${version}${kind === "override" ? " (override)" : ""}`}</Badge>
          ))}
        </div>
      );
    },
  },
  {
    header: "Open alerts",
    cell: ({ open_alerts, open_blocks }) => (
      <div className="flex flex-wrap gap-1">
        {open_blocks > 0 && <Badge tone="bad">{countOf(open_blocks, "block")}</Badge>}
        {open_alerts > open_blocks && <Badge tone="warn">{countOf(open_alerts - open_blocks, "alert")}</Badge>}
        {open_alerts === 0 && <Muted>None</Muted>}
      </div>
    ),
  },
  {
    header: "Last execution",
    align: "right",
    hideBelow: "md",
    cell: ({ last_received_at: at }) => <Muted>{at ? <Time value={at} /> : "Never"}</Muted>,
  },
];

export const EVALUATOR_COLUMNS: Column<Evaluator>[] = [
  {
    header: "Evaluator",
    cell(row) {
      const definition = liveDefinitionOf(row);
      const unit = unitOf(definition);
      const note = `${unit === "execution" ? "" : `Per ${unit}: `}${definition?.task ?? ""}`;
      return <LinkCell href={paths.evaluator(row.name)} text={row.name} note={note} />;
    },
  },
  ...ASSET_COLUMNS,
  {
    header: "Model",
    hideBelow: "lg",
    cell(row) {
      const definition = liveDefinitionOf(row);
      if (definition && hasPanel(definition))
        return <Cell note={`and ${countOf(definition.panel.others.length, "other model")}`}>{definition.model}</Cell>;
      if (can(definition, "callModel")) return <Cell note={definition.provider}>{definition.model}</Cell>;
      if (can(definition, "awaitScorer")) return <Cell note={`Revision ${definition.revision}`}>Your code</Cell>;
      return <Muted>None{can(definition, "applyRules") && `: ${countOf(definition.rules.length, "rule")}`}</Muted>;
    },
  },
  {
    header: "Sampling",
    hideBelow: "md",
    cell(row) {
      const words = row.sampling && describeSampling(row.sampling);
      const feedback = can(liveDefinitionOf(row), "takeFeedback") && "All feedback";
      return words ? <Cell note={words.note}>{feedback || words.rule}</Cell> : <Muted>None</Muted>;
    },
  },
  {
    header: "Calibration",
    hideBelow: "sm",
    cell({ name, current_version, draft_version }) {
      const version = current_version ?? draft_version;
      return version && <CalibrationBadge name={name} number={version.number} calibration={version.calibration} />;
    },
  },
  { header: "Current version", cell: (row) => <VersionCell evaluator={row} /> },
];

function VersionCell({ evaluator }: { evaluator: Evaluator }): ReactNode {
  const { current_version: current, draft_version: draft } = evaluator;
  const canApprove = useCan("configure");
  const approval = current?.approvals[0];
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1.5">
      <Cell note={approval && `${approval.self_approved ? "Self-approved" : "Approved"} by ${approval.by.name}`}>
        {current && <span className="mr-2 font-medium">v{current.number}</span>}
        <StateBadge evaluator={evaluator} />
      </Cell>
      {draft &&
        (canApprove ? (
          <ApproveDialog evaluator={evaluator} version={draft} />
        ) : (
          <Badge tone="warn">Draft v{draft.number}</Badge>
        ))}
    </div>
  );
}
