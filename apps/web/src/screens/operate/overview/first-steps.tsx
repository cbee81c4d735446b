import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi, useApiMutation } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Overview } from "@/client/resources";
import { useCan } from "@/client/session";
import { SweepProgress } from "@/screens/release/agent/sweep-progress";
import { Button, ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { Notice } from "@/ui/notice";
import { TextLink } from "@/ui/text-link";
import { toastError } from "@/ui/toast";
import { FirstRequest, SendFirstExecutions } from "./send-first-executions.tsx";

type Setup = Overview["setup"];

/** From an empty organization to a governed agent. It goes away once there is a score, a block policy and no judge to check. */
export function FirstSteps({ setup }: { setup: Setup }): ReactNode {
  const [isAdmin, isEditor] = [useCan("providers:manage"), useCan("configure")];
  // Kept here so that it outlasts its step, since a key can't be shown again.
  const [apiKey, setApiKey] = useState<string>();
  const needsCheck = !setup.has_block_policy || setup.unchecked_policy !== null;
  if (setup.has_score && !needsCheck) return null;

  const steps: { title: string; isDone: boolean; text: string; action: ReactNode; result?: ReactNode }[] = [
    {
      title: "Add a provider",
      // Rule evaluators need none.
      isDone: setup.has_provider || setup.has_score,
      text: "It runs the model that judges: OpenAI, Anthropic, or any server with OpenAI's API.",
      action: isAdmin ? (
        <ButtonLink href={paths.settings("providers")}>Add a provider</ButtonLink>
      ) : (
        "An admin can do this."
      ),
    },
    {
      title: "Send executions",
      isDone: setup.has_executions,
      text: "An execution is one run of an agent. The agent appears with its first one.",
      action: isEditor ? <SendFirstExecutions onKey={setApiKey} /> : "An editor can do this.",
      result: apiKey && <FirstRequest apiKey={apiKey} />,
    },
    {
      title: "Write an evaluator",
      isDone: setup.has_active_evaluator,
      text: setup.idle_evaluator
        ? `${setup.idle_evaluator} judges nothing yet. It needs an approved version and a sampling rate, and must not be paused.`
        : "Start from a template, try it on an execution, and approve it.",
      action: setup.idle_evaluator ? (
        <ButtonLink href={paths.evaluator(setup.idle_evaluator)}>Open the evaluator</ButtonLink>
      ) : isEditor ? (
        <ButtonLink href={paths.newEvaluator()}>Write an evaluator</ButtonLink>
      ) : (
        "An editor can do this."
      ),
    },
    {
      title: "Get a first judgment",
      isDone: setup.has_score,
      text: "A sweep samples new executions every 15 minutes, or when you ask.",
      action: setup.has_executions && setup.has_active_evaluator && isEditor && <EvaluateNow />,
    },
    {
      title: "Limit the share of bad runs",
      isDone: setup.has_block_policy,
      text: "A block policy with a risk limit promotes a version only once the gate is 95% sure that, say, at most 5% of its runs are bad. Start by taking the judge's word, which needs no labels. For a rule or a hard failure, block on one bad score.",
      action: setup.has_active_evaluator && isEditor && (
        <ButtonLink href={paths.policies()}>Add a block policy</ButtonLink>
      ),
    },
  ];
  if (needsCheck) {
    steps.push({
      title: "Allow for the judge's mistakes",
      isDone: false,
      text: `${setup.unchecked_policy ? `${setup.unchecked_policy} takes the judge's word, so a judge that misses bad runs passes a bad version. ` : ""}Change the policy's basis to the truth. The gate's card on the agent's page then opens the runs for a person to label.`,
      action: setup.unchecked_policy && isEditor && <ButtonLink href={paths.policies()}>Change the basis</ButtonLink>,
    });
  }

  return (
    <Card
      flush
      title="First steps"
      description={`${steps.filter(({ isDone }) => isDone).length} of ${steps.length} done`}
    >
      <ol className="divide-y">
        {steps.map(({ title, isDone, text, action, result }, index) => (
          <li key={title} className="flex gap-3 px-4 py-3">
            <span
              className={`flex size-5 shrink-0 items-center justify-center rounded-full font-medium text-xs ${isDone ? "bg-good-soft text-good" : "bg-accent-soft text-accent"}`}
            >
              {isDone ? <Check className="size-3" /> : index + 1}
            </span>
            <div className="wrap-anywhere min-w-0 max-w-3xl flex-1">
              <h3 className="font-medium">
                {title} {isDone && <span className="ml-1 font-normal text-good text-xs">Done</span>}
              </h3>
              {!isDone && <p className="text-muted">{text}</p>}
              {!isDone && action && <div className="mt-2 space-y-2">{action}</div>}
              {result}
            </div>
          </li>
        ))}
      </ol>
      {setup.has_score && (
        <p className="border-t bg-sunken px-4 py-3">
          The first scores are in.{" "}
          <TextLink href={paths.evaluations({ status: "scored" })}>Read the judgments</TextLink>
        </p>
      )}
    </Card>
  );
}

function EvaluateNow(): ReactNode {
  const sweep = useApiMutation("POST /sweeps", { onError: toastError });
  const id = sweep.data?.id ?? "";
  const { data, isFetching } = useApi("GET /sweeps/{id}", { id }, { enabled: id !== "" });
  const count = useApi("GET /evaluations/count", {}, { enabled: data?.status === "done" });
  return (
    <>
      <Button variant="primary" busy={sweep.isPending} onClick={() => sweep.mutate({})}>
        Evaluate now
      </Button>
      {id && <SweepProgress key={id} id={id} />}
      {data?.status === "done" && !isFetching && !count.isFetching && count.data?.total === 0 && (
        <Notice tone="warn" title="The sweep took no execution">
          Each of your <TextLink href={paths.executions()}>executions</TextLink> says why. Raise the evaluator's rate
          and send more, or backfill from its page.
        </Notice>
      )}
    </>
  );
}
