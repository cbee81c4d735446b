import { clsx } from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge.tsx";

const ICONS = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

type NoticeProps = { tone?: Tone; title?: ReactNode; actions?: ReactNode; children?: ReactNode };

/** A message that stays on the page. A `bad` one is announced to screen readers. */
export function Notice({ tone = "neutral", title, actions, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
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
      {actions && <div className="flex flex-wrap gap-2 text-ink">{actions}</div>}
    </div>
  );
}
