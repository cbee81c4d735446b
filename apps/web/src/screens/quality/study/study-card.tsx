import { memoryOf } from "@crivo/core/evaluators/kinds";
import { FOLDS } from "@crivo/core/study/result";
import { countOf } from "@crivo/core/values/text";
import { type ReactNode, useState } from "react";
import { type RowOf, useApi, useApiMutation, useDryRun } from "@/client/hooks";
import { useCan } from "@/client/session";
import { EstimatedCost } from "@/screens/records/evaluators/estimated-cost";
import { Button } from "@/ui/button";
import { Card, CountFact, Facts } from "@/ui/card";
import { Notice } from "@/ui/notice";
import { Progress } from "@/ui/progress";
import { Loaded } from "@/ui/states";
import { Money } from "@/ui/values";
import { MeasureStudy } from "./measure-study.tsx";

type Subject = { name: string; evaluator_version: number };

/** The newest study of a version that has a memory. It opens no dialog and holds no form, so it fits inside either. */
export function StudyCard({ name, number }: { name: string; number: number }): ReactNode {
  const subject = { name, evaluator_version: number };
  const mayStart = useCan("configure");
  const query = useApi(
    "GET /evaluators/{name}/memory-studies",
    { ...subject, page_size: 1 },
    { pollWhile: ({ data }) => data[0]?.status === "running" },
  );
  return (
    <Card title="Does memory help?" description={`Measured on labels that it has not seen, in ${FOLDS} folds.`}>
      <Loaded query={query} what="the study">
        {({ data: [study], total }) => (
          <>
            {study ? <Study study={study} earlier={total - 1} /> : <p>Unknown: v{number} has not been studied.</p>}
            {mayStart && study?.status !== "running" && (
              <StartStudy key={study?.finished_at} subject={subject} label={START_LABELS[study?.status ?? "none"]} />
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

/** For a place that knows the version by its number alone. It shows nothing if that has no memory. */
export function VersionStudy({ name, number }: { name: string; number: number }): ReactNode {
  const versions = useApi("GET /evaluators/{name}", { name }).data?.versions;
  const definition = versions?.find((version) => version.number === number)?.definition;
  return memoryOf(definition) ? <StudyCard name={name} number={number} /> : null;
}

const START_LABELS = { none: "Study the memory", failed: "Resume the study", done: "Study again" };

type StudyProps = { study: RowOf<"GET /evaluators/{name}/memory-studies">; earlier: number };

function Study({ study, earlier }: StudyProps): ReactNode {
  if (study.status === "running") return <Progress label="Judging" done={study.judged} total={study.judgments} />;
  if (!study.measures)
    return (
      <Notice tone="bad" title="The study failed">
        {study.error}
      </Notice>
    );
  return (
    <>
      {study.measures.map((result) => (
        <MeasureStudy key={result.measure} result={result} />
      ))}
      {study.unjudged > 0 && (
        <Notice tone="warn" title={`Left out: ${countOf(study.unjudged, "judgment")} without a verdict`}>
          {study.unjudged_cause}
        </Notice>
      )}
      <p className="text-muted text-xs">
        Each fold distils its own guidelines, so edits to this version's are not measured. Cost:{" "}
        <Money value={study.cost_usd} />.{earlier > 0 && ` This version has been studied ${earlier + 1} times.`}
      </p>
    </>
  );
}

function StartStudy({ subject, label }: { subject: Subject; label: string }): ReactNode {
  const [isAsked, setAsked] = useState(false);
  const plan = useDryRun("POST /evaluators/{name}/memory-studies", subject, isAsked);
  const start = useApiMutation("POST /evaluators/{name}/memory-studies");
  if (!isAsked)
    return (
      <Button size="small" onClick={() => setAsked(true)}>
        {label}
      </Button>
    );
  return (
    <Loaded query={plan} what="the cost">
      {(shown) => (
        <div className="space-y-3 rounded-md border bg-sunken p-3">
          <Facts>
            <CountFact label="Labels" value={shown.labels} />
            <CountFact label="Judgments to make" value={shown.judgments} />
            <EstimatedCost estimate={shown} />
          </Facts>
          {start.error && <Notice tone="bad">{start.error.message}</Notice>}
          <Button size="small" busy={start.isPending} onClick={() => start.mutate(subject)}>
            Start study
          </Button>
        </div>
      )}
    </Loaded>
  );
}
