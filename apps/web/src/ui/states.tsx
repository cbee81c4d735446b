import type { UseQueryResult } from "@tanstack/react-query";
import { clsx } from "clsx";
import { CircleAlert, FileQuestion, Inbox, Lock, type LucideIcon, RotateCw, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError } from "@/client/api-error";
import { Button } from "./button.tsx";
import { Card } from "./card.tsx";
import { Notice } from "./notice.tsx";

export function Loading({ what, rows = 4 }: { what: string; rows?: number }): ReactNode {
  const widths = Array.from({ length: rows }, (_, row) => 96 - ((row * 17) % 41));
  return (
    <div role="status" className="space-y-4 p-4">
      <span className="sr-only">Loading {what}…</span>
      {widths.map((width) => (
        <div key={width} className="h-4 rounded bg-hover motion-safe:animate-pulse" style={{ width: `${width}%` }} />
      ))}
    </div>
  );
}

type MessageProps = { icon?: LucideIcon; title: string; action?: ReactNode; children?: ReactNode };

function Message({
  icon: Icon = Inbox,
  title,
  action,
  isIssue,
  children,
}: MessageProps & { isIssue?: boolean }): ReactNode {
  return (
    <div
      role={isIssue ? "alert" : "status"}
      className="mx-auto flex max-w-md flex-col items-center px-4 py-12 text-center"
    >
      <div className={clsx("mb-3 rounded-lg p-2.5", isIssue ? "bg-bad-soft text-bad" : "bg-hover text-muted")}>
        <Icon className="size-5" />
      </div>
      <p className="font-medium">{title}</p>
      {children && <div className="wrap-anywhere mt-1 text-muted">{children}</div>}
      {action && <div className="mt-4 flex gap-2">{action}</div>}
    </div>
  );
}

/** The request succeeded and there is nothing. Say how the first one comes to be. Outside a card, it is `framed`. */
export function NothingYet({ framed, ...props }: MessageProps & { framed?: boolean }): ReactNode {
  const message = <Message {...props} />;
  return framed ? <Card flush>{message}</Card> : message;
}

export function NoMatch({ what, onClear }: { what: string; onClear: () => void }): ReactNode {
  return (
    <Message icon={SearchX} title={`No ${what} match`} action={<Button onClick={onClear}>Clear filters</Button>}>
      Try other words or fewer filters.
    </Message>
  );
}

export function Failed({ what, error, onRetry }: { what: string; error: Error; onRetry: () => void }): ReactNode {
  const status = error instanceof ApiError ? error.status : 0;
  const isFinal = status === 403 || status === 404;
  return (
    <Message
      isIssue
      icon={status === 404 ? FileQuestion : status === 403 ? Lock : CircleAlert}
      title={`Could not ${status === 404 ? "find" : "load"} ${what}`}
      action={
        !isFinal && (
          <Button icon={RotateCw} onClick={onRetry}>
            Try again
          </Button>
        )
      }
    >
      {error.message}
    </Message>
  );
}

type LoadedProps<Data> = {
  query: UseQueryResult<Data>;
  /** Completes "Loading …" and "Could not load …". */
  what: string;
  children: (data: Data) => ReactNode;
};

/** Draws a query's data once it is there. When a refresh fails, the old data stays, marked as such. */
export function Loaded<Data>({ query, what, children }: LoadedProps<Data>): ReactNode {
  const retry = (): void => void query.refetch();
  if (query.data === undefined) {
    return query.error ? <Failed what={what} error={query.error} onRetry={retry} /> : <Loading what={what} />;
  }
  return (
    <>
      {query.error && (
        <Notice
          tone="bad"
          title={`Could not refresh ${what}`}
          actions={
            <Button size="small" onClick={retry}>
              Try again
            </Button>
          }
        >
          What you see may be out of date. {query.error.message}
        </Notice>
      )}
      {children(query.data)}
    </>
  );
}
