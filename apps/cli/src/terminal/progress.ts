import { printAside, styled } from "./print.ts";

/** Reports at most once an interval, and not before the first has passed, so that quick work stays quiet. */
export function createProgress(intervalMs: number = 2000): (message: string) => void {
  let reportedAt = Date.now();
  return (message) => {
    if (Date.now() - reportedAt < intervalMs) return;
    reportedAt = Date.now();
    printAside(styled(message, "dim"));
  };
}
