import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "./link.tsx";

/** Underlined inside a sentence. `quiet` is for tables and lists, where nearly every name is a link. */
export function TextLink({ quiet, className, ...rest }: ComponentProps<typeof Link> & { quiet?: boolean }): ReactNode {
  const look = quiet ? "hover:underline" : "text-accent underline decoration-accent/40 hover:decoration-accent";
  return <Link className={clsx("rounded-xs underline-offset-2", look, className)} {...rest} />;
}
