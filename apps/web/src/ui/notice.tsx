import { clsx } from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge.tsx";
import { ButtonLink } from "./button.tsx";

const ICONS = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

type NoticeProps = {
  tone?: Tone;
  title?: ReactNode;
  actions?: ReactNode;
  /** For the usual action, a link to where the matter is dealt with. */
  link?: { label: string; href: string };
  children?: ReactNode;
};

/** A message that stays on the page. A `bad` one is announced to screen readers. */
export function Notice({ tone = "neutral", title, link, actions, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  const buttons = link ? (
    <ButtonLink size="small" href={link.href}>
      {link.label}
    </ButtonLink>
  ) : (
    actions
  );
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={clsx("flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg px-3 py-2.5", TONES[tone])}
    >
      <div className="flex min-w-0 flex-[1_1_16rem] gap-2.5">
        <Icon className="mt-0.5" />
        <div className="wrap-anywhere min-w-0">
          {title && <p className="font-medium">{title}</p>}
          {children && <div className="text-ink">{children}</div>}
        </div>
      </div>
      {buttons && <div className="flex flex-wrap gap-2 text-ink">{buttons}</div>}
    </div>
  );
}

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  return warnings.map((warning) => (
    <Notice key={warning} tone="warn">
      {warning}
    </Notice>
  ));
}
