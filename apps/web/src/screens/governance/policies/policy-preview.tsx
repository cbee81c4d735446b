import type { PolicyRule } from "@crivo/core/policies/policy";
import { formatShare } from "@crivo/core/values/numbers";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { useApi } from "@/client/hooks";
import { Badge } from "@/ui/badge";
import { Card } from "@/ui/card";
import { formatNumber } from "@/ui/format";
import { Loaded } from "@/ui/states";
import { useSettled } from "@/ui/use-settled";
import { Muted } from "@/ui/values";

type Preview = RouteOutput<"POST /policies/preview">;

const VERSIONS_SHOWN = 8;

/** `rule` is undefined while the form does not hold a whole one. */
export function PolicyPreview({ rule }: { rule: PolicyRule | undefined }): ReactNode {
  const asked = useSettled(rule ?? null, 300);
  const query = useApi("POST /policies/preview", asked as PolicyRule, { enabled: asked !== null, keepPrevious: true });

  return (
    <Card title="What it would have fired on">
      {rule ? (
        <div
          aria-live="polite"
          aria-busy={JSON.stringify(asked) !== JSON.stringify(rule) || query.isPlaceholderData}
          className="space-y-2 aria-busy:opacity-60"
        >
          <Loaded query={query} what="the preview">
            {(preview) => <Findings preview={preview} />}
          </Loaded>
        </div>
      ) : (
        <p className="text-muted">Complete the sentence to see it tested on the scores on record.</p>
      )}
    </Card>
  );
}

function Findings({ preview: { versions, tested, truncated, evaluator_version } }: { preview: Preview }): ReactNode {
  if (tested === 0) return <p className="text-muted">There are no recent scores to test it on.</p>;
  const firing = versions.filter(({ fired }) => fired > 0).length;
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
        {versions.slice(0, VERSIONS_SHOWN).map(({ agent, version, scores, breaches, fired, window, blocked_from }) => (
          <li
            key={JSON.stringify([agent, version])}
            className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1 py-2 last:pb-0"
          >
            <div className="wrap-anywhere min-w-0">
              <p className="font-medium">
                {agent} <Muted>{version ?? "(version unknown)"}</Muted>
              </p>
              <p className="text-muted text-xs">
                {formatNumber(breaches)} of {countOf(scores, "score")} breach
                {window &&
                  (window.breach_share === null
                    ? `; the window lacks ${formatNumber(window.missing)}`
                    : `; the window is now at ${formatShare(window.breach_share)}`)}
              </p>
            </div>
            {blocked_from[0] ? (
              <Badge tone="bad">Blocks promotion to {blocked_from[0]}</Badge>
            ) : (
              <Badge tone={fired ? "warn" : "neutral"}>
                {fired ? `Fires on ${formatNumber(fired)}` : "Does not fire"}
              </Badge>
            )}
          </li>
        ))}
      </ul>
      {versions.length > VERSIONS_SHOWN && (
        <Muted>And {countOf(versions.length - VERSIONS_SHOWN, "more version")}.</Muted>
      )}
    </>
  );
}
