import { countOf } from "@crivo/core/values/text";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import type { Overview } from "@/client/resources";
import { Badge, type Tone } from "@/ui/badge";
import { Card } from "@/ui/card";
import { formatAge, formatDuration } from "@/ui/format";
import { TextLink } from "@/ui/text-link";

type Item = { tone: Tone; kind: string; title: string; detail?: string | null; href?: string };

const MOST_OF_A_KIND = 5;
/** Two sweeps have come and gone. */
const LATE_SECONDS = 30 * 60;

/** Everything that waits for a person, the gravest first. */
export function Attention({ overview }: { overview: Overview }): ReactNode {
  const items = [...troubleWithWork(overview), ...troubleWithAgents(overview)].sort(
    (a, b) => Number(b.tone === "bad") - Number(a.tone === "bad"),
  );
  if (items.length === 0 && !overview.setup.has_score) return null;
  return (
    <Card flush title="Needs attention">
      {items.length === 0 ? (
        <p className="flex gap-2 p-4">
          <CircleCheck className="mt-0.5 text-good" />
          Nothing. No version is blocked, no alert is open and no approval waits.
        </p>
      ) : (
        <ul className="divide-y">
          {items.map(({ tone, kind, title, detail, href }) => (
            <li key={kind + title} className="flex gap-x-3 gap-y-1 px-4 py-2.5 max-sm:flex-col">
              <div className="w-28 shrink-0">
                <Badge tone={tone}>{kind}</Badge>
              </div>
              <div className="wrap-anywhere min-w-0">
                <p className="font-medium">{href ? <TextLink href={href}>{title}</TextLink> : title}</p>
                {detail && <p className="line-clamp-3 text-muted text-xs">{detail}</p>}
              </div>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

const ago = (time: string): string => formatAge(time, Date.now());

function troubleWithWork({ worker, last_sweep, backlog, providers_at_budget, ...overview }: Overview): Item[] {
  const items: Item[] = [];
  if (worker.stalled) {
    const seen = worker.last_seen_at ? `One was last seen ${ago(worker.last_seen_at)}.` : "None has reported yet.";
    const detail = `${seen} Executions are still accepted, but nothing is swept or judged, and no alert opens.`;
    items.push({ tone: "bad", kind: "Stalled", title: "No worker is running", detail });
  }
  if (last_sweep?.error)
    items.push({ tone: "bad", kind: "Failed", title: "The last sweep failed", detail: last_sweep.error });
  if (backlog.age_seconds !== null && backlog.age_seconds > LATE_SECONDS) {
    const title = `Work has waited ${formatDuration(backlog.age_seconds * 1000)}`;
    const href = backlog.evaluations > 0 ? paths.evaluations({ status: "queued" }) : undefined;
    items.push({ tone: "warn", kind: "Late", title, href });
  }
  if (backlog.awaiting_scorers > 0) {
    const title = `${countOf(backlog.awaiting_scorers, "evaluation")} for your scorers`;
    const detail = "Only your own code can answer these. An evaluator's page says when its scorer last asked for work.";
    items.push({ tone: "warn", kind: "Waiting", title, detail, href: paths.evaluations({ status: "queued" }) });
  }
  for (const name of providers_at_budget) {
    const detail = "Its work waits until midnight in UTC, or until the budget is raised.";
    items.push({
      tone: "warn",
      kind: "At budget",
      title: `${name} has spent today's budget`,
      detail,
      href: paths.settings("providers"),
    });
  }
  if (overview.unjudged > 0) {
    const title = `${countOf(overview.unjudged, "evaluation")} without a score`;
    const detail = overview.unjudged_cause ?? "The judge abstained. Retry, label or dismiss them.";
    items.push({ tone: "warn", kind: "Unjudged", title, detail, href: paths.evaluations({ unjudged: "true" }) });
  }
  return items;
}

function troubleWithAgents({
  blocked_versions,
  open_alerts,
  pending_approvals,
  reviews_waiting,
  ungoverned,
}: Overview): Item[] {
  const items = [
    ...firstFew(
      paths.alerts({ status: "open", action: "block" }),
      blocked_versions.map(({ agent, version, alerts, since }) => ({
        tone: "bad",
        kind: "Blocked",
        title: version === null ? `No version of ${agent} can advance` : `${agent} ${version} can't advance`,
        detail: `${countOf(alerts, "blocking alert")}, first opened ${ago(since)}. The agent keeps answering.`,
        href: paths.alerts({ status: "open", action: "block", agent, version }),
      })),
    ),
    ...firstFew(
      paths.inventory(),
      ungoverned.map(({ agent, version, environment, last_received_at }) => ({
        tone: "warn",
        kind: "Ungoverned",
        title: `${agent} ${version} runs in ${environment}`,
        detail: `It was never promoted there. Its last execution came ${ago(last_received_at)}.`,
        href: paths.agent(agent),
      })),
    ),
  ];
  if (open_alerts > 0) {
    items.push({
      tone: "warn",
      kind: "Alerts",
      title: countOf(open_alerts, "open alert"),
      href: paths.alerts({ status: "open" }),
    });
  }
  if (pending_approvals) {
    const title = `${countOf(pending_approvals, "change waits", "changes wait")} for approval`;
    items.push({ tone: "accent", kind: "Approvals", title, href: paths.approvals() });
  }
  if (reviews_waiting > 0) {
    const title = `${countOf(reviews_waiting, "item waits", "items wait")} for review`;
    items.push({ tone: "accent", kind: "Review", title, href: paths.review() });
  }
  return items;
}

function firstFew(href: string, items: Item[]): Item[] {
  const [next, ...rest] = items.slice(MOST_OF_A_KIND);
  if (!next || rest.length === 0) return items;
  return [...items.slice(0, MOST_OF_A_KIND), { ...next, title: `${rest.length + 1} more`, detail: null, href }];
}
