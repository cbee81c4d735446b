"use client";

import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { mayLeave } from "./unsaved-work.ts";

/** Pages hold no data of their own, so prefetching one gains little, and costs a request for every link in view. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} onNavigate={(event) => mayLeave() || event.preventDefault()} {...props} />;
}
