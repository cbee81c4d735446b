import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { paths } from "@/client/paths";
import type { Evaluation } from "@/client/resources";
import { useCan } from "@/client/session";
import { ActionButton } from "@/ui/action-button";
import { Button } from "@/ui/button";
import { ReasonDialog } from "@/ui/dialog";
import { humanize } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { TextLink } from "@/ui/text-link";
import { toastRequested } from "@/ui/toast-applied";
import { Time } from "@/ui/values";

/** Says why a score is missing, and offers the two ways on. Nothing for an evaluation that has every score. */
export function UnjudgedNotice({ evaluation }: { evaluation: Evaluation }): ReactNode {
  const { id, status, error, scores, dismissal, labelled, scorer, votes } = evaluation;
  const canManage = useCan("evaluations:manage");
  const isFeedback = evaluation.entry_path === "feedback";
  if (evaluation.due_at)
    return (
      <Notice tone="accent" title="Waiting for feedback">
        It is due <Time value={evaluation.due_at} />. From then on the run is unjudged until it comes.
      </Notice>
    );
  // Nobody owes volunteered feedback.
  if (isFeedback && !evaluation.sampling && !error) return null;
  if (status === "queued" && scorer)
    return (
      <Notice tone="accent" title="Waiting for your scorer">
        {scorer.leased_until ? (
          <>
            A scorer has claimed it. Without an answer it is offered again (<Time value={scorer.leased_until} />
            ).
          </>
        ) : (
          "No scorer has claimed it yet."
        )}{" "}
        <TextLink href={paths.evaluator(evaluation.evaluator)}>See how to run one</TextLink>.
      </Notice>
    );
  if (status === "queued")
    return (
      <Notice tone="accent" title="Waiting to be evaluated">
        This page follows it.
      </Notice>
    );
  if (status === "scored" && !Object.values(scores ?? {}).includes(null)) return null;

  const actions = canManage && (
    <>
      {!isFeedback && (status === "error" || (status === "abstained" && !votes)) && (
        <ActionButton size="small" icon={RotateCw} run={() => api("POST /evaluations/retry", { ids: [id] })}>
          Retry
        </ActionButton>
      )}
      {!dismissal && (
        <ReasonDialog
          title="Dismiss this evaluation"
          description="It stops holding the gate shut. What it lacks stays unknown, and never counts as evidence."
          trigger={<Button size="small">Dismiss</Button>}
          submitLabel="Dismiss evaluation"
          onSubmit={async (reason) => {
            const { request_id } = await api("POST /evaluations/dismiss", { ids: [id], reason });
            if (request_id) toastRequested("Dismissing it");
          }}
        />
      )}
    </>
  );
  return (
    <Notice
      tone={dismissal || labelled ? "neutral" : error ? "bad" : "warn"}
      title={
        error
          ? humanize(error.code)
          : evaluation.provider
            ? votes
              ? "The panel did not decide"
              : "The judge abstained"
            : scorer
              ? "Your scorer abstained"
              : isFeedback
                ? "The feedback lacks a score"
                : "A rule could not tell"
      }
      actions={actions}
    >
      {error && <p>{error.message}</p>}
      <p>
        A missing score says nothing about the agent, good or bad.
        {error?.retried_by_sweeps && " The next sweep tries again."}
      </p>
      {labelled && <p className="mt-1">Gold labels stand in for what it lacks, and policies test them.</p>}
      {dismissal && (
        <p className="mt-1">
          Dismissed by {dismissal.by.name}, <Time value={dismissal.at} />:{" "}
          {dismissal.reason ?? "the reason was erased."}
        </p>
      )}
    </Notice>
  );
}
