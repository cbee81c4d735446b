import type { ReactNode } from "react";
import { Logo } from "./logo.tsx";

type EntranceProps = { title: string; description?: ReactNode; footer?: ReactNode; children: ReactNode };

/** The frame of the pages that need no session. */
export function Entrance({ title, description, footer, children }: EntranceProps): ReactNode {
  return (
    <main className="mx-auto max-w-sm px-4 pt-[14vh] pb-10">
      <title>{title.includes("Crivo") ? title : `${title} · Crivo`}</title>
      <Logo className="mx-auto size-10" />
      <h1 className="wrap-anywhere mt-5 text-center font-semibold text-xl tracking-tight">{title}</h1>
      {description && <p className="wrap-anywhere mt-1 text-center text-muted">{description}</p>}
      <div className="mt-6 space-y-4 rounded-xl border bg-surface p-6 shadow-xs">{children}</div>
      {footer && <p className="mt-5 text-center text-muted text-xs">{footer}</p>}
    </main>
  );
}
