import type { TextIssue } from "@crivo/core/values/issues";

/** What each named control of a form holds. */
export type Typed = Record<string, string>;

/** A file is told by its name, since an empty file input gives a new object at every reading. */
export function typedIn(data: FormData): Typed {
  return Object.fromEntries([...data].map(([name, value]) => [name, typeof value === "string" ? value : value.name]));
}

/**
 * The issues that still describe the form. One at a field goes when that field is changed or removed. One that has no
 * field could be about any of them, so it goes at the first change.
 */
export function standingIssues(issues: TextIssue[], refused: Typed, now: Typed): TextIssue[] {
  const isUntouched = JSON.stringify(refused) === JSON.stringify(now);
  return issues.filter(({ field }) => (Object.hasOwn(refused, field) ? refused[field] === now[field] : isUntouched));
}
