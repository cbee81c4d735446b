import { ADVISED_LABELS, MIN_LABELS } from "@crivo/core/memory/memory";
import { countOf } from "@crivo/core/values/text";
import { useQueryClient } from "@tanstack/react-query";
import { Brain } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { RouteOutput } from "@/api/route-types";
import { type RowOf, useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { EvaluatorDetail } from "@/client/resources";
import { useCan } from "@/client/session";
import { StudyCard } from "@/screens/quality/study/study-card";
import { ButtonLink } from "@/ui/button";
import { Card, CountFact, Fact, Facts } from "@/ui/card";
import { Select } from "@/ui/form/controls";
import { Notice } from "@/ui/notice";
import { Progress } from "@/ui/progress";
import { Loaded, NothingYet } from "@/ui/states";
import { useUrlState } from "@/ui/use-url-state";
import { Money, Time } from "@/ui/values";
import { AlignDialog } from "./align-dialog.tsx";
import { EpisodesTable } from "./episodes-table.tsx";
import { GuidelinesCard } from "./guidelines-card.tsx";
import { showingVersion } from "./use-memory-edit.ts";

type MemoryView = NonNullable<RouteOutput<"GET /evaluators/{name}/memory">["memory"]>;
type Alignment = RowOf<"GET /evaluators/{name}/alignments">;

const STEPS: Partial<Record<Alignment["status"], string>> = {
  queued: "Waiting for a worker",
  embedding: "Embedding cases",
  distilling: "Distilling guidelines",
};

export function MemoryTab({ evaluator }: { evaluator: EvaluatorDetail }): ReactNode {
  const { name, versions } = evaluator;
  const [url, setUrl] = useUrlState();
  const canEdit = useCan("configure") && evaluator.state !== "retired";
  const asked = versions.find(({ number }) => String(number) === url.get("evaluator_version"));
  const version = asked ?? evaluator.draft_version ?? evaluator.current_version;
  const query = useApi("GET /evaluators/{name}/memory", { name, evaluator_version: version?.number });
  const latest = useLatestAlignment(name);
  return (
    <Loaded query={query} what="the memory">
      {({ evaluator_version, new_labels, memory }) => {
        const subject = { name, evaluator_version };
        return (
          <>
            <div className="flex flex-wrap items-center gap-2">
              <Select
                aria-label="Version"
                className="mr-auto max-w-56"
                value={String(evaluator_version)}
                options={versions.map(({ number, status }) => ({
                  value: String(number),
                  label: `v${number} (${status})`,
                }))}
                onChange={({ target }) => setUrl(showingVersion(Number(target.value)))}
              />
              {memory && version?.status === "draft" && (
                <ButtonLink href={paths.evaluator(name, { version: String(evaluator_version) })}>
                  Go to approval
                </ButtonLink>
              )}
              {canEdit && <AlignDialog subject={subject} settings={memory?.settings} />}
            </div>
            {latest && <AlignmentState alignment={latest} shown={evaluator_version} />}
            {memory ? (
              <>
                <Summary memory={memory} newLabels={new_labels} />
                <GuidelinesCard subject={subject} guidelines={memory.guidelines} canEdit={canEdit} />
                <StudyCard key={evaluator_version} name={name} number={evaluator_version} />
                <EpisodesTable subject={subject} canEdit={canEdit} />
              </>
            ) : (
              <NothingYet framed icon={Brain} title={`Version ${evaluator_version} has no memory`}>
                Aligning drafts a version that learns from gold labels. It takes {MIN_LABELS}, and about{" "}
                {ADVISED_LABELS} are advised. This judge has {new_labels}.
              </NothingYet>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

/** When one that was seen running ends, its draft is fetched and shown. */
function useLatestAlignment(name: string): Alignment | undefined {
  const client = useQueryClient();
  const [, setUrl] = useUrlState();
  const pollWhile = ({ data }: { data: Alignment[] }): boolean => data[0]?.finished_at === null;
  const latest = useApi("GET /evaluators/{name}/alignments", { name, page_size: 1 }, { pollWhile }).data?.data[0];
  const wasRunning = useRef(false);
  useEffect(() => {
    if (wasRunning.current && latest?.evaluator_version) {
      setUrl(showingVersion(latest.evaluator_version));
      void client.invalidateQueries();
    }
    wasRunning.current = latest?.finished_at === null;
  });
  return latest;
}

function AlignmentState({ alignment, shown }: { alignment: Alignment; shown: number }): ReactNode {
  const { status, progress, error, requested_by, created_at, cost_usd } = alignment;
  const step = STEPS[status];
  if (step) return <Progress label={step} {...progress} />;
  if (status === "failed") {
    return (
      <Notice tone="bad" title="The last alignment failed, and made no draft">
        {error}
      </Notice>
    );
  }
  if (alignment.evaluator_version !== shown) return null;
  return (
    <p className="text-muted text-xs">
      Aligned from v{alignment.from_version} by {requested_by.name}, <Time value={created_at} />. Cost:{" "}
      <Money value={cost_usd} />
    </p>
  );
}

function Summary({ memory, newLabels }: { memory: MemoryView; newLabels: number }): ReactNode {
  const { settings, stale_labels } = memory;
  return (
    <>
      {stale_labels > 0 && (
        <Notice tone="warn">
          It remembers {countOf(stale_labels, "label")} since changed or retracted. Align again for a draft without
          them.
        </Notice>
      )}
      <Card title="Memory" description={<span title={memory.digest}>Digest {memory.digest.slice(0, 12)}</span>}>
        <Facts>
          <CountFact label="Episodes" value={memory.episodes} />
          <CountFact label="Judge was wrong in" value={memory.mistakes} />
          <CountFact label="Labels not yet in it" value={newLabels} />
          <Fact label="A judgment sees up to">
            {countOf(settings.k, "case")} and {countOf(settings.guidelines_sent, "guideline")}
          </Fact>
          <Fact label="Cases are found by">
            {settings.embedding ? `${settings.embedding.model}, at ${settings.embedding.provider}` : "Their words"}
          </Fact>
        </Facts>
      </Card>
    </>
  );
}
