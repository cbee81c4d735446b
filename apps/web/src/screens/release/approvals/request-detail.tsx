import { gateReasonSchema, verdictSchema } from "@crivo/core/gate/answer";
import type { ReactNode } from "react";
import { z } from "zod";
import { paths } from "@/client/paths";
import type { ChangeRequest } from "@/client/resources";
import { AlertLinks } from "@/screens/pipeline/alerts/alert-links";
import { VersionCalibration } from "@/screens/quality/calibration/status";
import { VersionImpact } from "@/screens/quality/evaluators/version-impact";
import { VersionMemory } from "@/screens/quality/memory/version-memory";
import { VersionStudy } from "@/screens/quality/study/study-card";
import { Reasons } from "@/screens/release/gate/verdict";
import { VerdictBadge } from "@/ui/badge";
import { Card, Fact, Facts } from "@/ui/card";
import { humanize } from "@/ui/format";
import { TextLink } from "@/ui/text-link";
import { Muted } from "@/ui/values";
import { BeforeAfter } from "./before-after.tsx";
import { RequestLabels } from "./request-labels.tsx";

const overrideSchema = z.object({
  version: z.string(),
  to: z.string(),
  reason: z.string(),
  gate: z.object({ verdict: verdictSchema, reasons: z.array(gateReasonSchema) }),
});

const planRequestSchema = z.object({
  id: z.string(),
  baseline: z.string(),
  candidate: z.string(),
  plan: z.looseObject({ dataset: z.string().optional(), dataset_version: z.number().optional() }),
});

const unjudgedSchema = z.array(
  z.object({ agent: z.string(), version: z.string().nullable(), evaluator: z.string(), count: z.number() }),
);

const named = z.string().nullable();
const alertsSchema = z.array(
  z.object({ id: z.string(), agent: named, version: named, evaluator: named, measure: named, breaches: z.number() }),
);

/** What a request would do, or did. */
export function RequestDetail({ request }: { request: ChangeRequest }): ReactNode {
  const { kind, name, change, status, before, after } = request;
  if (kind === "experiment" || kind === "rollout") {
    const { id, baseline, candidate, plan } = planRequestSchema.parse(after);
    return (
      <>
        <Facts>
          <Fact label={kind === "experiment" ? "Experiment" : "Rollout"}>
            <TextLink href={paths[kind](id)}>{`${candidate} against ${baseline}`}</TextLink>
          </Fact>
          {plan.dataset && (
            <Fact label="Cases">
              <TextLink
                href={paths.dataset(plan.dataset)}
              >{`${plan.dataset}, version ${plan.dataset_version}`}</TextLink>
            </Fact>
          )}
          <Fact label="Last approved plan">{before ? "Shown as Before" : <Muted>None</Muted>}</Fact>
        </Facts>
        <BeforeAfter before={before?.plan ?? null} after={plan} />
      </>
    );
  }
  if (kind === "member") {
    return (
      <>
        <Facts>
          <Fact label="Name">{String(after?.name)}</Fact>
          <Fact label="Role">{humanize(String(after?.role))}</Fact>
        </Facts>
        {status === "pending" && (
          <p className="text-muted">
            Whoever invites an address can join with it. Approve once this person has told you that they made this
            account themselves. Until then it can't be a second person.
          </p>
        )}
      </>
    );
  }
  if (kind === "labels") return <RequestLabels id={request.id} counts={after} />;
  if (kind === "clearance") {
    return (
      <Facts>
        <Fact wide label="What the version did">
          {String(before?.harm)}
        </Fact>
        <Fact wide label="Reason for clearing it">
          {String(after?.reason)}
        </Fact>
      </Facts>
    );
  }
  const typedReason = (
    <Fact wide label="Reason">
      {after?.reason ? String(after.reason) : <Muted>Erased</Muted>}
    </Fact>
  );
  if (kind === "resolution" && after?.alerts) {
    return (
      <Facts>
        <Fact wide label="Alerts, whose runs the current version then judges again">
          <AlertLinks alerts={alertsSchema.parse(after.alerts)} />
        </Fact>
        {typedReason}
      </Facts>
    );
  }
  if (kind === "resolution") {
    return (
      <Facts>
        <Fact label="Alert">
          <TextLink href={paths.alert(String(after?.id))}>{String(before?.evaluator ?? "A stopped rollout")}</TextLink>
        </Fact>
        <Fact label="Breaches">{String(before?.breaches)}</Fact>
        <Fact label="Gold label for its runs">
          {after?.judge_was_wrong ? `${after.value ?? "As labelled"}: the judge was wrong` : <Muted>None</Muted>}
        </Fact>
        {typedReason}
      </Facts>
    );
  }
  if (kind === "dismissal") {
    return (
      <Facts>
        <Fact wide label="Without a score">
          {unjudgedSchema.parse(before?.unjudged).map(({ agent, version, evaluator, count }) => (
            <span key={JSON.stringify([agent, version, evaluator])} className="block">
              {count} by {evaluator}, of {agent} {version ?? "without a version"}
            </span>
          ))}
        </Fact>
        {typedReason}
      </Facts>
    );
  }
  if (kind !== "override") {
    return (
      <>
        <BeforeAfter before={before} after={after} />
        {change === "approved" && status === "pending" && before && (
          <VersionImpact name={name} number={Number(after?.version)} />
        )}
        {change === "approved" && status === "pending" && (
          <>
            <VersionCalibration name={name} number={Number(after?.version)} />
            <VersionStudy name={name} number={Number(after?.version)} />
            {Boolean(after?.memory) && <VersionMemory name={name} number={Number(after?.version)} />}
          </>
        )}
      </>
    );
  }
  const { version, to, reason, gate } = overrideSchema.parse(after);
  return (
    <>
      <Facts>
        <Fact label={`In ${to} before`}>{before?.version ? String(before.version) : <Muted>No version</Muted>}</Fact>
        <Fact label="After">
          <TextLink href={paths.agent(name, { version, to })}>{version}</TextLink>
        </Fact>
        <Fact label="The gate, when asked">
          <VerdictBadge value={gate.verdict} />
        </Fact>
        <Fact wide label="Reason for the override">
          {reason}
        </Fact>
      </Facts>
      {gate.reasons.length > 0 && (
        <Card flush>
          <Reasons reasons={gate.reasons} />
        </Card>
      )}
    </>
  );
}
