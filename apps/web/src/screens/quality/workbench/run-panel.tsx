import { isJsonObject } from "@crivo/core/values/json";
import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import type { RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { ReviewItem, Workbench } from "@/client/resources";
import { useCan } from "@/client/session";
import { FilesOf } from "@/screens/records/subjects/files-of";
import { RunContent } from "@/screens/records/subjects/run-content";
import { pathToSubject } from "@/screens/records/subjects/subject";
import { ActionButton } from "@/ui/action-button";
import { Badge } from "@/ui/badge";
import { ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { Notice } from "@/ui/notice";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { Duration, Money } from "@/ui/values";
import { FieldViewer } from "@/ui/viewers/text-viewer";
import { LabelForm } from "./label-form.tsx";
import { type Cell, nameOfRun, type Run, subjectOf, Verdict } from "./verdict.tsx";

const ROUTE = "GET /evaluators/{name}/workbench/pinned-runs/{id}";
type Detail = RouteOutput<typeof ROUTE>;

/** Without `onLabelled` it is only for reading. */
type Props = { name: string; workbench: Workbench; run: Run; onLabelled?(): void };

export function RunPanel({ name, workbench, run, onLabelled }: Props): ReactNode {
  const [canLabel, canConfigure] = [useCan("labels:write"), useCan("configure")];
  const { id, execution_id } = run;
  const query = useApi(ROUTE, { name, id });
  // The grid is what is polled, so a run's content is fetched again only when one of its verdicts has come.
  const queries = useQueryClient();
  const shown = query.data?.verdicts.map(({ status }) => status === "queued").join();
  const isBehind = shown !== undefined && shown !== run.cells.map(({ status }) => status === "queued").join();
  const progress = isBehind && run.cells.map(({ status }) => status).join();
  useEffect(() => {
    if (progress) void queries.invalidateQueries({ queryKey: [ROUTE, { name, id }] });
  }, [queries, progress, name, id]);

  return (
    <Card
      flush
      title={nameOfRun(run, workbench.unit)}
      description={
        <>
          {run.agent} {run.tuned && <Badge title="Its label won't calibrate later versions.">Tuned on</Badge>}
        </>
      }
      actions={
        onLabelled && (
          <>
            {canConfigure && (
              <ActionButton
                size="small"
                variant="ghost"
                run={() =>
                  api("POST /evaluators/{name}/workbench/unpin", { name, pinned_run_ids: [id] }).then(onLabelled)
                }
              >
                Unpin
              </ActionButton>
            )}
            <ButtonLink size="small" href={pathToSubject(subjectOf(run, workbench.unit))}>
              Open
            </ButtonLink>
          </>
        )
      }
    >
      <Loaded query={query} what="this run">
        {({ content, verdicts }) => (
          <>
            {onLabelled && canLabel && content && !run.superseded && (
              <div className="border-b p-4">
                <LabelForm key={id} evaluator={name} measure={workbench.measure} run={run} onLabelled={onLabelled} />
              </div>
            )}
            <Pane key={`run ${id}`}>
              {run.superseded && <Notice>It has a later revision, so it can't be judged or labelled here.</Notice>}
              <FilesOf executionId={execution_id}>
                {content ? (
                  <RunContent unit={workbench.unit} run={content as ReviewItem["runs"][number]} />
                ) : (
                  <Notice>Its content was erased.</Notice>
                )}
                {run.step && isJsonObject(content?.run) && content.run.input != null && (
                  <FieldViewer label="What its run was asked" value={content.run.input} />
                )}
              </FilesOf>
            </Pane>
            <Pane key={`rationales ${id}`}>
              <ul aria-label="Rationales" className="space-y-3">
                {verdicts.map((verdict, column) => (
                  <Rationale key={column} verdict={verdict} cell={run.cells[column]} />
                ))}
              </ul>
            </Pane>
          </>
        )}
      </Loaded>
    </Card>
  );
}

/** The run and the rationales scroll apart, so that neither pushes the other out of sight. */
function Pane({ children }: { children: ReactNode }): ReactNode {
  return (
    <div
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus
      tabIndex={0}
      className="relative max-h-[max(16rem,50dvh-9.5rem)] space-y-3 overflow-y-auto p-4 -outline-offset-2 not-last:border-b"
    >
      {children}
    </div>
  );
}

function Rationale({ verdict, cell }: { verdict: Detail["verdicts"][number]; cell: Cell | undefined }): ReactNode {
  const { variant, rationale, error, evaluation_id, cost_usd, latency_ms } = verdict;
  return (
    <li>
      <div className="flex flex-wrap items-center gap-x-2">
        <span className="wrap-anywhere font-semibold">{variant}:</span>
        {cell && <Verdict inWords cell={cell} />}
        {latency_ms !== null && (
          <span className="ml-auto text-muted text-xs">
            {evaluation_id && (
              <>
                <TextLink href={paths.evaluation(evaluation_id)} className="underline">
                  Reused
                </TextLink>
                {" · "}
              </>
            )}
            <Money value={cost_usd} /> · <Duration value={latency_ms} />
          </span>
        )}
      </div>
      {rationale && <p className="wrap-anywhere mt-0.5 whitespace-pre-wrap text-muted">{rationale}</p>}
      {error && <p className="wrap-anywhere mt-0.5 text-bad">{error.message}</p>}
    </li>
  );
}
