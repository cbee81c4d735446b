import type { PolicyRule } from "@crivo/core/policies/policy";
import type { Checked, TextIssue } from "@crivo/core/values/issues";
import { formatShare } from "@crivo/core/values/numbers";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { useApi } from "@/client/hooks";
import { versionsOf } from "@/screens/records/subjects/subject";
import { Badge } from "@/ui/badge";
import { Card } from "@/ui/card";
import { formatNumber } from "@/ui/format";
import { Warnings } from "@/ui/notice";
import { Loaded } from "@/ui/states";
import { useSettled } from "@/ui/use-settled";
import { Muted } from "@/ui/values";
import { BasisNotice, PolicyForecast } from "./policy-forecast.tsx";

type Preview = RouteOutput<"POST /policies/preview">;

type Replayed = Preview["versions"][number];

const VERSIONS_SHOWN = 8;

/** A sentence with a fault in one of these looks complete, so the fault is named before it is saved. */
const RISK_FIELDS: Record<string, string> = {
  risk: "A risk limit",
  "risk.at_most": "The limit",
  "risk.confidence": "The confidence",
};

export function PolicyPreview({ rule: checked }: { rule: Checked<PolicyRule, TextIssue> }): ReactNode {
  const rule = checked.ok ? checked.value : undefined;
  const asked = useSettled(rule ?? null, 300);
  const query = useApi("POST /policies/preview", asked as PolicyRule, { enabled: asked !== null, keepPrevious: true });
  if (!rule) {
    const issue = checked.ok ? undefined : checked.issues.find(({ field }) => field in RISK_FIELDS);
    return (
      <Card title="What it would do">
        <p className="text-muted">
          {issue
            ? `${RISK_FIELDS[issue.field]} ${issue.message}.`
            : "Complete the sentence to see how often it would be wrong, and what it would have fired on."}
        </p>
      </Card>
    );
  }
  return (
    <div
      aria-live="polite"
      aria-busy={JSON.stringify(asked) !== JSON.stringify(rule) || query.isPlaceholderData}
      className="space-y-4 aria-busy:opacity-60"
    >
      <Loaded query={query} what="the preview">
        {(preview) => (
          <>
            <Warnings warnings={preview.warnings} />
            <BasisNotice forecast={preview.forecast} rule={rule} />
            <Card title="How often it would be wrong">
              <div className="space-y-3">
                <PolicyForecast forecast={preview.forecast} rule={rule} />
              </div>
            </Card>
            <Card title="What it would have fired on">
              <div className="space-y-2">
                <Findings preview={preview} />
                {preview.resolved_alerts > 0 && (
                  <p className="text-muted">
                    People resolved {countOf(preview.resolved_alerts, "alert")} on this measure in that time.
                  </p>
                )}
              </div>
            </Card>
          </>
        )}
      </Loaded>
    </div>
  );
}

function Findings({ preview: { versions, tested, truncated, evaluator_version } }: { preview: Preview }): ReactNode {
  if (tested === 0) return <p className="text-muted">There are no recent scores to test it on.</p>;
  const firing = versions.filter(({ fired, resolved }) => fired + resolved > 0).length;
  return (
    <>
      <p>
        <span className="font-medium">
          {firing ? `It fires on ${firing} of ${countOf(versions.length, "version")}.` : "It fires on nothing."}
        </span>{" "}
        <Muted>
          Tested on {truncated && "the newest "}
          {countOf(tested, "evaluation")} by version {evaluator_version} of the evaluator.
        </Muted>
      </p>
      <ul className="divide-y">
        {versions.slice(0, VERSIONS_SHOWN).map((one) => (
          <li
            key={JSON.stringify([one.agent, versionsOf(one)])}
            className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1 py-2 last:pb-0"
          >
            <div className="wrap-anywhere min-w-0">
              <p className="font-medium">
                {one.agent} <Muted>{versionsOf(one) ?? "(version unknown)"}</Muted>
              </p>
              <p className="text-muted text-xs">{describeScores(one)}</p>
            </div>
            <Outcome {...one} />
          </li>
        ))}
      </ul>
      {versions.length > VERSIONS_SHOWN && (
        <Muted>And {countOf(versions.length - VERSIONS_SHOWN, "more version")}.</Muted>
      )}
    </>
  );
}

function describeScores({ scores, breaches, window, risk, resolved_alerts }: Replayed): string {
  return [
    `${formatNumber(breaches)} of ${countOf(scores, "score")} breach`,
    window &&
      (window.breach_share === null
        ? `the window lacks ${formatNumber(window.missing)}`
        : `the window is now at ${formatShare(window.breach_share)}`),
    risk &&
      `a fair sample of ${formatNumber(risk.runs)} puts the rate between ${formatShare(risk.low)} and ${formatShare(risk.high)}`,
    resolved_alerts > 0 && `${countOf(resolved_alerts, "alert")} resolved`,
  ]
    .filter(Boolean)
    .join("; ");
}

function Outcome({ fired, resolved, risk, blocked_from: [blocked] }: Replayed): ReactNode {
  return (
    <div className="flex flex-wrap gap-1">
      {risk?.verdict === "pass" && <Badge tone="good">Within the limit</Badge>}
      {risk?.verdict === "inconclusive" && <Badge>Not yet proven</Badge>}
      {risk?.verdict === "fail" && <Badge tone="bad">Over the limit</Badge>}
      {blocked && <Badge tone="bad">Blocks promotion to {blocked}</Badge>}
      {!blocked && fired > 0 && <Badge tone="warn">Fires on {formatNumber(fired)}</Badge>}
      {resolved > 0 && <Badge tone="warn">Fired on {formatNumber(resolved)}, since resolved</Badge>}
      {!risk && fired + resolved === 0 && <Badge>Does not fire</Badge>}
    </div>
  );
}
