import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import type { Experiment } from "@/client/resources";
import { Card, Fact, Facts } from "@/ui/card";
import { humanize } from "@/ui/format";
import { Notice, Warnings } from "@/ui/notice";
import { TextLink } from "@/ui/text-link";
import { Code, Muted, Time } from "@/ui/values";
import { JsonViewer } from "@/ui/viewers/text-viewer";

type Props = { experiment: Experiment };

export function PlanReview({ experiment: { review } }: Props): ReactNode {
  return (
    <div className="space-y-2">
      <Notice tone="accent" title={`What the ${review.split} split can detect`}>
        {review.power}
      </Notice>
      <Warnings warnings={review.warnings} />
    </div>
  );
}

export function PlanFacts({ experiment }: Props): ReactNode {
  const { agent, baseline, candidate, dataset, dataset_version, splits, trials, evaluators, simulator } = experiment;
  return (
    <Facts>
      <Fact label="Agent">{agent}</Fact>
      <Fact label="Baseline">{baseline}</Fact>
      <Fact label="Candidate">{candidate}</Fact>
      <Fact label="Dataset">
        <TextLink href={paths.dataset(dataset, { version: String(dataset_version) })}>
          {dataset}, version {dataset_version}
        </TextLink>
      </Fact>
      <Fact label="Splits">{splits.map(humanize).join(", ")}</Fact>
      <Fact label="Trials">{trials}</Fact>
      {simulator && (
        <Fact label="Simulator">
          {simulator.model}, on {simulator.provider}
        </Fact>
      )}
      <Fact label="Evaluators" wide>
        {evaluators.map(({ name, version }) => `${name}, version ${version}`).join("; ") || (
          <Muted>Only the cases' tool lists</Muted>
        )}
      </Fact>
    </Facts>
  );
}

export function PlanCard({ experiment }: Props): ReactNode {
  const { charter, release_gate, simulator, created_by, created_at, digest } = experiment;
  return (
    <Card
      title="The frozen plan"
      description={
        <>
          Registered by {created_by.name}, <Time exact value={created_at} />
        </>
      }
    >
      <PlanFacts experiment={experiment} />
      <PlanReview experiment={experiment} />
      <div className="grid items-start gap-3 md:grid-cols-2">
        {charter && <JsonViewer label="Charter" value={charter} />}
        {release_gate && <JsonViewer label="Release gate" value={release_gate} />}
        {simulator && <JsonViewer label="Simulator" value={simulator} />}
      </div>
      <p className="text-muted text-xs">
        Digest <Code>{digest}</Code>
      </p>
    </Card>
  );
}
