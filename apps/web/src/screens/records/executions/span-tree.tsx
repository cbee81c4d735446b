import { clsx } from "clsx";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { RouteOutput } from "@/api/route-types";
import { useApi } from "@/client/hooks";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { formatDuration, formatNumber } from "@/ui/format";
import { Loaded } from "@/ui/states";
import { useUrlState } from "@/ui/use-url-state";
import { Muted } from "@/ui/values";
import { SpanDetails } from "./span-details.tsx";

type Span = RouteOutput<"GET /executions/{id}/spans">["spans"][number];
type Timeline = { start: number; length: number };

const PAGE = 200;
/** Deeper spans are indented no further, so that their names stay in view. */
const MAX_INDENT = 8;

export function SpanTree({ id }: { id: string }): ReactNode {
  const query = useApi("GET /executions/{id}/spans", { id });
  return (
    <Loaded query={query} what="the spans">
      {({ spans }) => <Tree id={id} spans={spans} />}
    </Loaded>
  );
}

function Tree({ id, spans }: { id: string; spans: Span[] }): ReactNode {
  const [url, setUrl] = useUrlState();
  const chosen = url.get("span");
  const [search, setSearch] = useState("");
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const place = spans.findIndex((span) => span.id === chosen);
  const [limit, setLimit] = useState(PAGE + Math.max(0, place));
  const timeline = useMemo(() => timelineOf(spans), [spans]);
  const parents = useMemo(() => new Set(spans.map(({ parent_id }) => parent_id)), [spans]);
  const rows = useMemo(() => (search ? matching(spans, search) : unfolded(spans, folded)), [spans, search, folded]);

  function toggle(spanId: string): void {
    const next = new Set(folded);
    if (!next.delete(spanId)) next.add(spanId);
    setFolded(next);
  }

  return (
    <div className="@container space-y-2">
      <input
        type="search"
        aria-label="Find spans"
        placeholder="Find by name, kind, model or “failed”"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        className="h-8 w-full max-w-xs rounded-md border border-line-strong bg-surface px-2.5 placeholder:text-muted"
      />
      {rows.length === 0 ? (
        <p className="text-muted">No span matches.</p>
      ) : (
        <ol aria-label="Spans" className="divide-y rounded-md border">
          {rows.slice(0, limit).map((span) => {
            const Chevron = folded.has(span.id) ? ChevronRight : ChevronDown;
            return (
              <li key={span.id}>
                <div className={clsx("flex min-h-8 items-center hover:bg-sunken", span.id === chosen && "bg-sunken")}>
                  <span
                    className="flex shrink-0 justify-end"
                    style={{ width: 28 + Math.min(span.depth, MAX_INDENT) * 12 }}
                  >
                    {!search && parents.has(span.id) && (
                      <button
                        type="button"
                        aria-label={`Spans inside ${span.name}`}
                        aria-expanded={!folded.has(span.id)}
                        onClick={() => toggle(span.id)}
                        className="grid size-6 place-items-center rounded text-muted hover:bg-hover"
                      >
                        <Chevron className="size-3.5" />
                      </button>
                    )}
                  </span>
                  <button
                    type="button"
                    aria-expanded={span.id === chosen}
                    onClick={() => setUrl({ span: span.id === chosen ? null : span.id })}
                    className="flex min-h-8 min-w-0 flex-1 items-center gap-2 pr-2 text-left -outline-offset-2"
                  >
                    <SpanSummary span={span} timeline={timeline} />
                  </button>
                </div>
                {span.id === chosen && <SpanDetails id={id} spanId={span.id} />}
              </li>
            );
          })}
        </ol>
      )}
      {rows.length > limit && (
        <div className="flex items-center gap-3">
          <Button onClick={() => setLimit(limit + 5 * PAGE)}>Show more spans</Button>
          <Muted>{`${formatNumber(limit)} of ${formatNumber(rows.length)}`}</Muted>
        </div>
      )}
    </div>
  );
}

function SpanSummary({ span, timeline }: { span: Span; timeline: Timeline }): ReactNode {
  const { name, kind, error, started_at, duration_ms } = span;
  const percent = (ms: number): string => `${(100 * ms) / timeline.length}%`;
  return (
    <>
      <span className="truncate" title={name}>
        {name || "(no name)"}
      </span>
      {kind !== "other" && <span className="@md:inline hidden shrink-0 text-muted text-xs">{kind}</span>}
      {error !== null && <Badge tone="bad">Failed</Badge>}
      <span className="ml-auto shrink-0 text-right text-muted text-xs tabular-nums">{formatDuration(duration_ms)}</span>
      <span aria-hidden className="relative h-2 w-[16cqw] shrink-0 rounded-xs bg-hover @xl:w-[36cqw]">
        {started_at !== null && duration_ms !== null && (
          <span
            className={clsx(
              "absolute inset-y-0 min-w-0.5 rounded-xs",
              error === null ? "bg-accent-solid" : "bg-bad-solid",
            )}
            style={{ left: percent(Date.parse(started_at) - timeline.start), width: percent(duration_ms) }}
          />
        )}
      </span>
    </>
  );
}

function timelineOf(spans: Span[]): Timeline {
  let [start, end] = [Infinity, -Infinity];
  for (const { started_at, duration_ms } of spans) {
    if (started_at === null) continue;
    start = Math.min(start, Date.parse(started_at));
    end = Math.max(end, Date.parse(started_at) + (duration_ms ?? 0));
  }
  return { start, length: Math.max(end - start, 1) };
}

function matching(spans: Span[], search: string): Span[] {
  const wanted = search.trim().toLowerCase();
  return spans.filter(({ id, name, kind, model, error }) =>
    [id, name, kind, model, error !== null && `failed ${error}`]
      .filter(Boolean)
      .join(" ")
      .toLowerCase()
      .includes(wanted),
  );
}

function unfolded(spans: Span[], folded: ReadonlySet<string>): Span[] {
  let hiddenBelow = Infinity;
  return spans.filter(({ id, depth }) => {
    if (depth > hiddenBelow) return false;
    hiddenBelow = folded.has(id) ? depth : Infinity;
    return true;
  });
}
