import { clsx } from "clsx";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Underlined inside a sentence. `quiet` is for tables and lists, where nearly every name is a link. */
export function TextLink({ quiet, className, ...rest }: ComponentProps<typeof Link> & { quiet?: boolean }): ReactNode {
  const look = quiet ? "hover:underline" : "text-accent underline decoration-accent/40 hover:decoration-accent";
  // A table holds hundreds of links, and prefetching each would cost a request.
  return <Link prefetch={false} className={clsx("rounded-xs underline-offset-2", look, className)} {...rest} />;
}
