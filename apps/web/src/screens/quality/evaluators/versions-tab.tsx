import { isVolunteered } from "@crivo/core/feedback/feedback";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import type { EvaluatorDetail } from "@/client/resources";
import { useCan } from "@/client/session";
import { badgeFor } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { FormDialog } from "@/ui/dialog";
import { Select } from "@/ui/form/controls";
import { toast } from "@/ui/toast";
import { useUrlState } from "@/ui/use-url-state";
import { Time } from "@/ui/values";
import { ApproveDialog } from "./approve-dialog.tsx";
import { BackfillDialog } from "./backfill-dialog.tsx";
import { DefinitionView } from "./definition-view.tsx";
import { viewOf } from "./kinds.tsx";

const VersionBadge = badgeFor({ current: "good", draft: "warn" }, true);

export function VersionsTab({ evaluator }: { evaluator: EvaluatorDetail }): ReactNode {
  const [query, setQuery] = useUrlState();
  const canAct = useCan("configure") && evaluator.state !== "retired";
  const { name, versions, current_version: current, draft_version: draft } = evaluator;
  const numbered = (text: string | null): (typeof versions)[number] | undefined =>
    versions.find(({ number }) => String(number) === text);
  const version = numbered(query.get("version")) ?? draft ?? current ?? versions[0];
  if (!version) return null;
  const others = versions.filter(({ number }) => number !== version.number);
  const asked = query.get("against") ?? String(current?.number);
  const against = others.find(({ number }) => String(number) === asked);
  const [approval] = version.approvals;

  const { TestCard } = viewOf(version.definition);
  return (
    <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
      <Card
        title={`Version ${version.number}`}
        description={
          <>
            Digest <span title={version.digest}>{version.digest.slice(0, 12)}</span>
            {version.status === "discarded" && " · discarded"}
            {approval && ` · approved by ${approval.by.name}${approval.self_approved ? ", with no second person" : ""}`}
          </>
        }
        actions={
          canAct && (
            <>
              {version.status === "draft" && others.some(({ status }) => status !== "discarded") && (
                <FormDialog
                  danger
                  title={`Discard v${version.number}`}
                  description="Its queued work stops, and a request to approve it closes. Its evaluations stay. Saving the same definition again brings it back."
                  trigger={
                    <Button size="small" variant="ghost">
                      Discard
                    </Button>
                  }
                  submitLabel="Discard draft"
                  onSubmit={async () => {
                    await api("POST /evaluators/{name}/versions/{number}/discard", { name, number: version.number });
                    toast(`Discarded v${version.number}.`);
                  }}
                />
              )}
              {evaluator.sampling &&
                evaluator.state !== "paused" &&
                version.status !== "discarded" &&
                !isVolunteered(version.definition) && (
                  <BackfillDialog name={name} version={version} trigger={<Button size="small">Backfill</Button>} />
                )}
              <Button size="small" onClick={() => setQuery({ edit: String(version.number) })}>
                Edit from v{version.number}
              </Button>
              {(version.status === "draft" || version.status === "earlier") && (
                <ApproveDialog
                  evaluator={evaluator}
                  version={version}
                  trigger={
                    <Button size="small" variant="primary">
                      {version.status === "earlier" ? "Go back to" : "Review"} v{version.number}
                    </Button>
                  }
                />
              )}
            </>
          )
        }
      >
        {others.length > 0 && (
          <Select
            aria-label="Compare with"
            className="w-56"
            value={String(against?.number ?? "none")}
            onChange={({ target }) => setQuery({ against: target.value })}
            options={[
              { value: "none", label: "Whole version" },
              ...others.map(({ number, status }) => ({
                value: String(number),
                label: `Changes from v${number} (${status})`,
              })),
            ]}
          />
        )}
        <DefinitionView definition={version.definition} before={against?.definition} />
      </Card>
      <div className="min-w-0 space-y-4">
        <Card title="All versions" flush>
          <ul className="max-h-72 divide-y overflow-y-auto">
            {versions.map(({ number, status, created_by, created_at }) => (
              <li key={number}>
                <button
                  type="button"
                  aria-current={number === version.number}
                  onClick={() => setQuery({ version: String(number), against: null })}
                  className="flex min-h-10 w-full items-center gap-3 px-4 text-left -outline-offset-2 hover:bg-sunken aria-[current=true]:bg-sunken aria-[current=true]:shadow-[inset_2px_0_var(--color-accent)]"
                >
                  <span className="font-medium tabular-nums">v{number}</span>
                  <VersionBadge value={status} />
                  <span className="ml-auto truncate text-muted text-xs">
                    {created_by.name}, <Time value={created_at} />
                  </span>
                </button>
              </li>
            ))}
          </ul>
        </Card>
        {canAct && <TestCard key={version.number} definition={version.definition} agents={evaluator.sampling?.only} />}
      </div>
    </div>
  );
}
