import { describeIssue, type TextIssue } from "@crivo/core/values/issues";
import { createContext, type ReactNode, useContext, useEffect, useMemo, useRef, useState } from "react";
import { ApiError } from "@/client/api-error";
import { paths } from "@/client/paths";
import { ButtonLink } from "../button.tsx";
import { Notice } from "../notice.tsx";
import { standingIssues, type Typed, typedIn } from "./standing-issues.ts";
import { useUnsaved } from "./use-unsaved.ts";

const IssuesContext = createContext<TextIssue[]>([]);

/** What the enclosing form's last failure said about one field. */
export function useIssue(name: string): string | undefined {
  return useContext(IssuesContext).find(({ field }) => field === name)?.message;
}

/** The named controls' texts. An unticked checkbox is absent. */
export type FormValues = Record<string, string | undefined>;

export type FormProps = {
  onSubmit: (values: FormValues) => void;
  /** The last failure, usually `mutation.error`. Each issue shows at the field of its name; the rest, on top. */
  error?: Error | null;
  /** Taken off the issues' paths: `policies[0].` when the form is one entry of a governance file. */
  issuePrefix?: string;
  /** For a form that stays on screen once it is saved: a value that changes with each save. */
  saved?: unknown;
  /** For a search or a sign-in, whose typing is no work to lose. Any other form asks before it is left unsaved. */
  disposable?: boolean;
  children: ReactNode;
};

/** It never resets, so what was typed survives a failure. An issue shows until its field is changed. */
export function Form({ onSubmit, error, issuePrefix = "", saved, disposable, children }: FormProps): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  useUnsaved(form, !disposable, saved);
  const [unplaced, setUnplaced] = useState<TextIssue[]>([]);
  const issues = useMemo(
    () =>
      (error instanceof ApiError ? error.issues : []).map(({ field = "", message }) => ({
        field: field.startsWith(issuePrefix) ? field.slice(issuePrefix.length) : field,
        message,
      })),
    [error, issuePrefix],
  );
  const refused = useRef<Typed>({});
  const [outdated, setOutdated] = useState<TextIssue[]>([]);
  const isShown = (issue: TextIssue): boolean => !outdated.includes(issue);
  const dropOutdated = (): void => {
    const shown = issues.filter(isShown);
    if (shown.length === 0) return;
    const standing = standingIssues(shown, refused.current, typedIn(new FormData(form.current ?? undefined)));
    if (standing.length < shown.length) setOutdated(issues.filter((issue) => !standing.includes(issue)));
  };
  useEffect(() => {
    refused.current = typedIn(new FormData(form.current ?? undefined));
    const invalid = [...(form.current?.querySelectorAll<HTMLElement>("[aria-invalid=true]") ?? [])];
    setUnplaced(issues.filter(({ field }) => !invalid.some((control) => control.getAttribute("name") === field)));
    invalid[0]?.focus();
  }, [issues]);
  // After every render too, since removing a row or inserting a variable fires no change event.
  useEffect(dropOutdated);
  const onTop = unplaced.filter(isShown);

  return (
    <form
      ref={form}
      // Sent before the page's script has loaded, a GET would put a password in the URL.
      method="post"
      noValidate
      className="space-y-4"
      onChange={dropOutdated}
      onSubmit={(event) => {
        event.preventDefault();
        // React passes events up through portals, so a dialog's form would submit the form around it too.
        event.stopPropagation();
        onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as FormValues);
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        event.stopPropagation();
        if (!event.repeat) event.currentTarget.querySelector<HTMLElement>("[type=submit]")?.click();
      }}
    >
      {error instanceof ApiError && error.code === "unauthenticated" ? (
        <SessionEnded />
      ) : (
        error && issues.length === 0 && <Notice tone="bad">{error.message}</Notice>
      )}
      {onTop.length > 0 && <Notice tone="bad">{onTop.map(describeIssue).join("; ")}</Notice>}
      <IssuesContext value={issues.filter(isShown)}>{children}</IssuesContext>
    </form>
  );
}

function SessionEnded(): ReactNode {
  const signIn = (
    <ButtonLink size="small" target="_blank" href={paths.signIn()}>
      Sign in, in a new tab
    </ButtonLink>
  );
  return (
    <Notice tone="bad" title="Your session has ended" actions={signIn}>
      What you typed is still here. Sign in, then come back and send it again.
    </Notice>
  );
}
