"use client";

import { can } from "@crivo/core/evaluators/kinds";
import { unitOf } from "@crivo/core/evaluators/unit";
import { Columns3, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi, useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { EvaluatorDetail, EvaluatorVersion } from "@/client/resources";
import { useCan } from "@/client/session";
import { CalibrationTab } from "@/screens/quality/calibration/calibration-tab";
import { MemoryTab } from "@/screens/quality/memory/memory-tab";
import { showingVersion } from "@/screens/quality/memory/use-memory-edit";
import { LabelsTab } from "@/screens/quality/review/labels-tab";
import { evaluatorCan } from "@/screens/records/evaluators/evaluator";
import { SeriesCard } from "@/screens/records/series/series-card";
import { SpendCard } from "@/screens/records/series/spend-card";
import { EvaluatorUnit } from "@/screens/records/subjects/subject";
import { Badge, RiskBadge } from "@/ui/badge";
import { Button, ButtonLink } from "@/ui/button";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { type Tab, Tabs } from "@/ui/tabs";
import { useUrlState } from "@/ui/use-url-state";
import { BackfillsTab } from "./backfills-tab.tsx";
import { toSamplingDraft } from "./editor/sampling-draft.ts";
import { EvaluatorEditor } from "./evaluator-editor.tsx";
import { FeedbackTab } from "./feedback-tab.tsx";
import { HistoryTab } from "./history-tab.tsx";
import { viewOf } from "./kinds.tsx";
import { LifeCycleActions } from "./life-cycle-actions.tsx";
import { SamplingTab } from "./sampling-tab.tsx";
import { ScorerCard } from "./scorer-card.tsx";
import { StateBadge } from "./state-badge.tsx";
import { VersionsTab } from "./versions-tab.tsx";

const BREADCRUMBS = [{ label: "Inventory", href: paths.inventory() }];

const IDLE_BECAUSE: Record<string, string> = {
  unapproved: "It judges no incoming executions until a version is approved. You can test and backfill a draft first.",
  not_sampling: "It judges no incoming executions, because sampling is off.",
  paused: "It is paused. Its queued work waits, and gates that rely on it are shut.",
  retired: "It is retired. Editing and saving it brings it back.",
};

const ONLINE_TABS = ["sampling", "backfills"];

function IdleNotice({ evaluator }: { evaluator: EvaluatorDetail }): ReactNode {
  const { state } = evaluator;
  if (evaluatorCan(evaluator, "comparePairs") && (state === "not_sampling" || state === "unapproved"))
    return <Notice>It compares two versions' runs, case by case. Name it among an experiment's evaluators.</Notice>;
  if (evaluatorCan(evaluator, "takeFeedback") && state === "unapproved")
    return <Notice tone="warn">Feedback that is sent to it waits until a version is approved.</Notice>;
  return state !== "active" && <Notice tone="warn">{IDLE_BECAUSE[state]}</Notice>;
}

function tabsOf(evaluator: EvaluatorDetail): Tab[] {
  const { name, versions } = evaluator;
  const hasSeries = evaluatorCan(evaluator, "sampleTraffic");
  const takesFeedback = evaluatorCan(evaluator, "takeFeedback");
  return [
    { id: "versions", label: "Versions", count: versions.length, content: <VersionsTab evaluator={evaluator} /> },
    {
      id: "scores",
      label: takesFeedback ? "Scores" : hasSeries ? "Scores and spend" : "Spend",
      content: (
        <>
          {hasSeries && <SeriesCard evaluator={name} takesFeedback={takesFeedback} />}
          {!takesFeedback && <SpendCard evaluator={name} />}
        </>
      ),
    },
    takesFeedback
      ? { id: "feedback", label: "Feedback", content: <FeedbackTab name={name} /> }
      : { id: "calibration", label: "Calibration", content: <CalibrationTab evaluator={evaluator} /> },
    ...(versions.some(({ definition }) => can(definition, "haveMemory"))
      ? [{ id: "memory", label: "Memory", content: <MemoryTab evaluator={evaluator} /> }]
      : []),
    { id: "labels", label: "Labels", content: <LabelsTab evaluator={name} /> },
    { id: "sampling", label: "Sampling", content: <SamplingTab evaluator={evaluator} /> },
    { id: "backfills", label: "Backfills", content: <BackfillsTab name={name} /> },
    { id: "history", label: "History", content: <HistoryTab name={name} /> },
  ];
}

export function EvaluatorScreen({ name }: { name: string }): ReactNode {
  const [url, setUrl] = useUrlState();
  const canConfigure = useCan("configure");
  const query = useApi("GET /evaluators/{name}", { name });
  const evaluator = query.data;
  const edited = evaluator?.versions.find(({ number }) => String(number) === url.get("edit"));
  if (evaluator && edited && canConfigure) return <EditPage evaluator={evaluator} version={edited} />;

  const latest = evaluator?.draft_version ?? evaluator?.current_version;
  const unit = unitOf(latest?.definition);
  const task = (evaluator?.current_version ?? latest)?.definition.task;
  return (
    <Page
      title={name}
      breadcrumbs={BREADCRUMBS}
      description={[task, evaluator?.owner && `Owned by ${evaluator.owner}.`].filter(Boolean).join(" ")}
      badges={
        evaluator && (
          <>
            <StateBadge evaluator={evaluator} />
            {unit !== "execution" && <Badge>Per {unit}</Badge>}
            {evaluator.risk && <RiskBadge value={evaluator.risk} suffix="risk" />}
          </>
        )
      }
      actions={
        evaluator && (
          <>
            {canConfigure && <LifeCycleActions evaluator={evaluator} />}
            <ButtonLink href={paths.evaluations({ evaluator: name })}>Evaluations</ButtonLink>
            {evaluatorCan(evaluator, "callModel") && evaluatorCan(evaluator, "gradeRun") && (
              <ButtonLink icon={Columns3} href={paths.workbench(name)}>
                Workbench
              </ButtonLink>
            )}
            {canConfigure && latest && (
              <Button icon={Pencil} onClick={() => setUrl({ edit: String(latest.number) })}>
                Edit
              </Button>
            )}
          </>
        )
      }
    >
      <Loaded query={query} what="this evaluator">
        {(loaded) => (
          <EvaluatorUnit value={unit}>
            <IdleNotice evaluator={loaded} />
            {evaluatorCan(loaded, "awaitScorer") && loaded.state !== "retired" && <ScorerCard evaluator={loaded} />}
            <Tabs
              label="Evaluator"
              tabs={tabsOf(loaded).filter(
                ({ id }) => evaluatorCan(loaded, "sampleTraffic") || !ONLINE_TABS.includes(id),
              )}
            />
          </EvaluatorUnit>
        )}
      </Loaded>
    </Page>
  );
}

function EditPage(opened: { evaluator: EvaluatorDetail; version: EvaluatorVersion }): ReactNode {
  // As they were when editing began. A refresh must move neither what is typed nor what it is compared with.
  const [{ evaluator, version }] = useState(opened);
  const [, setUrl] = useUrlState();
  const providers = useApiAll("GET /providers", {});
  const { name, owner, risk, sampling } = evaluator;
  const latest = evaluator.draft_version ?? evaluator.current_version;
  const base = evaluator.state === "retired" ? undefined : { name, owner, risk, sampling, ...latest?.definition };
  const initial = {
    name,
    owner: owner ?? "",
    risk: risk ?? "",
    definition: viewOf(version.definition).toDraft(version.definition),
    sampling: toSamplingDraft(sampling),
  };
  return (
    <Page title={`Edit ${name}`} breadcrumbs={BREADCRUMBS} description={`Starting from version ${version.number}.`}>
      <Loaded query={providers} what="the providers">
        {(all) => (
          <EvaluatorEditor
            base={base}
            initial={initial}
            providers={all}
            onCancel={() => setUrl({ edit: null })}
            onSaved={() => setUrl({ edit: null, version: null, against: null, ...showingVersion(null) })}
          />
        )}
      </Loaded>
    </Page>
  );
}
