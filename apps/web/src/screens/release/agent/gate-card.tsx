import type { GateReason } from "@crivo/core/gate/answer";
import type { GateFacts } from "@crivo/core/gate/facts";
import { describeGaps } from "@crivo/core/gate/gaps";
import type { RiskReport } from "@crivo/core/gate/risk";
import { word } from "@crivo/core/wording/phrase";
import { ArrowRight, ArrowUpRight, Play, Split } from "lucide-react";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { type RowOf, useApi, type useApiMutation } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Agent } from "@/client/resources";
import { useCan } from "@/client/session";
import { ResolveAlertDialog } from "@/screens/pipeline/alerts/resolve-alert-dialog";
import { BoundsChart } from "@/screens/release/gate/bounds-chart";
import { Evidence } from "@/screens/release/gate/evidence";
import { Findings } from "@/screens/release/gate/finding";
import { isBeingJudged, type Question } from "@/screens/release/gate/question";
import { otherReasons, Remedy, Risks } from "@/screens/release/gate/risks";
import { Reasons, VerdictBanner, Waivers } from "@/screens/release/gate/verdict";
import { WaitingLabels } from "@/screens/release/gate/waiting-labels";
import { Badge } from "@/ui/badge";
import { Button, ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { FormDialog } from "@/ui/dialog";
import { Select } from "@/ui/form/controls";
import { Loaded } from "@/ui/states";
import { toast, toastError } from "@/ui/toast";
import { useUrlState } from "@/ui/use-url-state";
import { ClearHarmDialog } from "./clear-harm-dialog.tsx";
import { OverrideDialog } from "./override-dialog.tsx";
import { Plan } from "./plan.tsx";

type Version = RowOf<"GET /agents/{name}/versions">;
type Preview = RouteOutput<"GET /gate/preview">;

/** The gate takes a sweep as its cutoff for 30 minutes; stop naming it well before. */
const CUTOFF_MS = 25 * 60_000;

/** The reasons that more judging can clear. */
const JUDGEABLE = ["insufficient_evidence", "evaluation_pending", "unjudged"];

/** Whether the banner offers judging. A plan that has runs to judge offers it itself. */
function isJudgeable({ reasons, risks, facts }: Preview): boolean {
  if (risks.some(({ plan }) => plan.some(({ action }) => action === "judge"))) return false;
  // A risk policy's errors give no reason of their own, and retrying them is cheaper than reviewing them.
  const hasUnjudged = (name?: string): boolean =>
    facts?.policies.some((one) => one.name === name && one.unjudged_cause !== null) ?? false;
  return reasons.some(
    ({ code, policy }) => JUDGEABLE.includes(code) || (code === "risk_unproven" && hasUnjudged(policy)),
  );
}

export type Sweeping = ReturnType<typeof useApiMutation<"POST /sweeps">>;

type GateCardProps = {
  agent: Agent;
  /** Newest first. */
  versions: [Version, ...Version[]];
  /** Its data is the sweep that this user started. Without it as the cutoff, live traffic would keep the gate shut. */
  sweeping: Sweeping;
};

export function GateCard({ agent, versions, sweeping }: GateCardProps): ReactNode {
  const sweep = sweeping.data;
  const canSweep = useCan("sweeps:run");
  const [chosen, choose] = useUrlState();
  const environments = agent.environments.map(({ name }) => name);
  const version = chosen.get("version") ?? versions[0].name;
  const to =
    chosen.get("to") ?? versions.find(({ name }) => name === version)?.next_environment ?? environments.at(-1) ?? "";
  // The address has it on the way back from reviewing a plan's runs.
  const sweep_id =
    sweep && Date.now() - Date.parse(sweep.started_at) < CUTOFF_MS ? sweep.id : (chosen.get("sweep_id") ?? undefined);
  const question = { agent: agent.name, version, to, sweep_id };
  const preview = useApi("GET /gate/preview", question, { pollWhile: isBeingJudged });
  // A sweep judges nothing more for a version that already fails.
  const judgeButton = canSweep && preview.data?.verdict === "inconclusive" && (
    <Button
      variant="primary"
      icon={Play}
      busy={sweeping.isPending}
      onClick={() => sweeping.mutate({ agent: agent.name, version, to })}
    >
      Judge what is missing
    </Button>
  );
  const isThere = agent.environments.some((environment) => environment.name === to && environment.version === version);
  const isReplacing = agent.environments.some((environment) => environment.name === to && environment.version);

  return (
    <Card
      flush
      title="Promotion gate"
      actions={
        <>
          <Select
            aria-label="Version"
            className="max-w-40"
            options={versions.map(({ name }) => name)}
            value={version}
            onChange={({ target }) => choose({ version: target.value, to: null })}
          />
          <ArrowRight className="text-muted" />
          <Select
            aria-label="Target environment"
            className="max-w-40"
            options={environments.slice(1)}
            value={to}
            onChange={({ target }) => choose({ version, to: target.value })}
          />
        </>
      }
    >
      <Loaded query={preview} what="the gate's verdict">
        {(answer) => {
          const { verdict, reasons, waivers, risks, facts } = answer;
          return (
            <>
              <VerdictBanner
                answer={{ verdict, reasons, version, to, allowed: verdict === "pass" }}
                actions={
                  isThere ? (
                    <Badge>Already in {to}</Badge>
                  ) : (
                    <>
                      {isJudgeable(answer) && judgeButton}
                      {verdict !== "pass" && facts?.unknown === null && (
                        <OverrideDialog agent={agent.name} version={version} to={to} />
                      )}
                      {isReplacing && !facts?.harms.length && <RollOut question={question} />}
                      <Promote question={question} risks={risks} disabled={verdict !== "pass"} />
                    </>
                  )
                }
              />
              <Reasons
                reasons={otherReasons(answer)}
                actionsFor={(reason) => <ReasonActions reason={reason} question={question} facts={facts} />}
              />
              <Risks
                risks={risks}
                reasons={reasons}
                chartFor={(report) => <BoundsChart question={question} report={report} />}
                remedyFor={(report, reason) => <RiskRemedy {...{ answer, report, reason, question, judgeButton }} />}
              />
              <Waivers waivers={waivers} />
              {facts && <Evidence facts={facts} />}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

type RemedyProps = {
  answer: Preview;
  report: RiskReport;
  reason: GateReason;
  question: Question;
  judgeButton: ReactNode;
};

function RiskRemedy({ answer, report, reason, question, judgeButton }: RemedyProps): ReactNode {
  if (report.plan.length > 0) {
    const gaps = answer.facts?.policies.filter(({ name }) => name === report.policy).flatMap(describeGaps) ?? [];
    return (
      <>
        {gaps.length > 0 && <p className="text-warn">{gaps.map((gap) => word(gap)).join(" ")}</p>}
        <Plan report={report} question={question} judgeButton={judgeButton} />
        <WaitingLabels facts={answer.facts} evaluator={report.evaluator} />
      </>
    );
  }
  return otherReasons(answer).some(({ remedy }) => remedy === reason.remedy) ? null : <Remedy reason={reason} />;
}

function RollOut({ question }: { question: Question }): ReactNode {
  if (!useCan("promote")) return null;
  return (
    <ButtonLink icon={Split} href={paths.newRollout(question)}>
      Roll out
    </ButtonLink>
  );
}

function Promote({
  question,
  risks,
  disabled,
}: {
  question: Question;
  risks: RiskReport[];
  disabled: boolean;
}): ReactNode {
  if (!useCan("promote")) return null;
  const { version, to } = question;
  const promote = async (): Promise<void> => {
    const { allowed, reasons } = await api("POST /promotions", question);
    if (allowed) toast(`${version} is now in ${to}.`);
    else toastError(new Error(`The gate refused. ${reasons[0]?.message ?? ""}`));
  };
  return (
    <FormDialog
      title={`Promote ${version} to ${to}?`}
      description="The gate decides again, and the version moves only on a pass. The decision is stored with its facts."
      trigger={
        <Button variant={disabled ? "secondary" : "primary"} icon={ArrowUpRight} disabled={disabled}>
          Promote
        </Button>
      }
      submitLabel="Promote"
      onSubmit={promote}
    >
      <Findings findings={risks} />
    </FormDialog>
  );
}

type ReasonActionsProps = { reason: GateReason; facts: GateFacts | null; question: Question };

function ReasonActions({ reason, question: { agent, version }, facts }: ReasonActionsProps): ReactNode {
  const { code, alert_id, experiment_id, harm_id, rollout_id, evaluator, message } = reason;
  const link = (label: string, href: string): ReactNode => (
    <ButtonLink size="small" href={href}>
      {label}
    </ButtonLink>
  );
  if (harm_id) {
    return (
      <>
        {rollout_id && link("See the rollout", paths.rollout(rollout_id))}
        <ClearHarmDialog id={harm_id} version={version} summary={message} />
      </>
    );
  }
  if (rollout_id && !alert_id) return link("See the rollout", paths.rollout(rollout_id));
  if (alert_id) {
    return (
      <>
        {rollout_id
          ? link("See the rollout", paths.rollout(rollout_id))
          : link("See the breaches", paths.evaluations({ alert_id }))}
        <ResolveAlertDialog
          id={alert_id}
          breaches={facts?.blocking_alerts.find(({ id }) => id === alert_id)?.breaches}
          summary={message}
          kind={rollout_id ? "rollout" : "breach"}
        />
      </>
    );
  }
  if (code === "release_gate") {
    return experiment_id
      ? link("See the experiment", paths.experiment(experiment_id))
      : link(
          "Register an experiment",
          paths.newExperiment({ agent, baseline: facts?.release?.baseline, candidate: version }),
        );
  }
  if (code === "judge_not_calibrated" && evaluator) {
    const tab = { tab: "calibration", evaluator_version: String(reason.evaluator_version) };
    return link("See the calibration", paths.evaluator(evaluator, tab));
  }
  if (code === "labels_waiting") return link("See Approvals", paths.approvals());
  if (code === "no_policy") return link("Go to policies", paths.policies());
  if (code === "insufficient_evidence")
    return link("See the scores", paths.evaluations({ agent, version, evaluator, status: "scored" }));
  // Executions without a version hold every version's gate, so these two leave the version out.
  if (code === "evaluation_pending" || code === "feedback_pending")
    return link("See the queue", paths.evaluations({ agent, evaluator, status: "queued" }));
  if (code === "unjudged") return link("See the unjudged", paths.evaluations({ agent, evaluator, unjudged: "true" }));
  return null;
}
