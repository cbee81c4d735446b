import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { TextLink } from "./text-link.tsx";

type PageProps = {
  /** The heading, and the browser tab's title. */
  title: string;
  description?: ReactNode;
  /** The pages above this one. */
  breadcrumbs?: { label: string; href: string }[];
  badges?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
};

export function Page({ title, description, breadcrumbs, badges, actions, children }: PageProps): ReactNode {
  return (
    <div className="mx-auto max-w-[90rem] space-y-5 px-4 py-5 md:px-8 md:py-7">
      <title>{`${title} · Crivo`}</title>
      <header className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-[1_1_20rem]">
          {breadcrumbs && (
            <nav aria-label="Breadcrumb" className="mb-1.5">
              <ol className="flex flex-wrap items-center gap-1 text-muted text-xs">
                {breadcrumbs.map(({ label, href }) => (
                  <li key={href} className="flex min-w-0 items-center gap-1">
                    <TextLink quiet href={href} className="truncate">
                      {label}
                    </TextLink>
                    <ChevronRight className="size-3" />
                  </li>
                ))}
              </ol>
            </nav>
          )}
          <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
            <h1 className="wrap-anywhere font-semibold text-xl tracking-tight">{title}</h1>
            {badges}
          </div>
          {description && <p className="wrap-anywhere mt-1 max-w-3xl text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

type SectionProps = { title: string; actions?: ReactNode; children: ReactNode };

/** A titled part of a page, for content that brings its own frame, such as a `DataTable`. */
export function Section({ title, actions, children }: SectionProps): ReactNode {
  return (
    <div className="space-y-2 pt-1">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h2 className="font-semibold">{title}</h2>
        {actions}
      </div>
      {children}
    </div>
  );
}
