import type { GateAnswer, GateReason, Verdict, Waiver } from "@crivo/core/gate/answer";
import { countOf } from "@crivo/core/values/text";
import { clsx } from "clsx";
import { CircleAlert, type LucideIcon, Scale, ShieldCheck, ShieldQuestion, ShieldX } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, TONES, type Tone, VerdictBadge } from "@/ui/badge";
import { humanize } from "@/ui/format";

const VERDICT_LOOKS: Record<Verdict, { tone: Tone; icon: LucideIcon }> = {
  pass: { tone: "good", icon: ShieldCheck },
  inconclusive: { tone: "warn", icon: ShieldQuestion },
  fail: { tone: "bad", icon: ShieldX },
  error: { tone: "bad", icon: CircleAlert },
};

type Answer = Pick<GateAnswer, "verdict" | "allowed" | "reasons" | "version" | "to">;

type BannerProps = { verdict: Verdict | null; title: string; actions?: ReactNode; children: ReactNode };

/** The head of a card that gives a verdict. Null is for a report that has none. */
export function Banner({ verdict, title, actions, children }: BannerProps): ReactNode {
  const { tone, icon: Icon } = verdict ? VERDICT_LOOKS[verdict] : { tone: "neutral" as const, icon: Scale };
  return (
    <div className={clsx("flex flex-wrap items-center gap-x-4 gap-y-3 p-4", TONES[tone])}>
      <div role="status" className="flex min-w-0 flex-[1_1_18rem] items-center gap-3">
        <Icon className="size-8" />
        <div className="wrap-anywhere">
          <p className="font-semibold text-base">{verdict ? `${humanize(verdict)}: ${title}` : title}</p>
          <p className="text-ink">{children}</p>
        </div>
      </div>
      {actions && <div className="flex flex-wrap gap-2 text-ink">{actions}</div>}
    </div>
  );
}

export function VerdictBanner({ answer, actions }: { answer: Answer; actions?: ReactNode }): ReactNode {
  const { verdict, allowed, reasons, version, to } = answer;
  return (
    <Banner verdict={verdict} title={`${version} ${allowed ? "may" : "may not"} go to ${to}`} actions={actions}>
      {allowed
        ? "Every block policy that covers it has enough evidence, and no blocking alert is open."
        : `${countOf(reasons.length, "reason")} to refuse. The agent keeps answering; only its promotion is stopped.`}
    </Banner>
  );
}

type ReasonsProps = { reasons: GateReason[]; actionsFor?: (reason: GateReason) => ReactNode };

/** `actionsFor` adds the links and buttons that lead to a reason's evidence, or clear it. */
export function Reasons({ reasons, actionsFor }: ReasonsProps): ReactNode {
  if (reasons.length === 0) return null;
  return (
    <ul aria-label="Reasons" className="divide-y">
      {reasons.map((reason) => (
        <li
          key={reason.harm_id ?? reason.alert_id ?? reason.message}
          className="flex flex-wrap items-center gap-x-6 gap-y-3 p-4"
        >
          <div className="wrap-anywhere min-w-0 flex-[1_1_24rem] space-y-1">
            <p className="flex flex-wrap items-center gap-2 font-medium">
              {humanize(reason.code)}
              <VerdictBadge value={reason.verdict} />
            </p>
            <p>{reason.message}</p>
            <p className="text-muted">To clear it: {reason.remedy}</p>
          </div>
          {actionsFor && <div className="flex flex-wrap gap-2">{actionsFor(reason)}</div>}
        </li>
      ))}
    </ul>
  );
}

/** The chosen runs that the verdict does not rest on. */
export function Waivers({ waivers }: { waivers: Waiver[] }): ReactNode {
  if (waivers.length === 0) return null;
  return (
    <ul aria-label="Not judged" className="space-y-1 border-t p-4">
      {waivers.map(({ code, message }) => (
        <li key={message} className="wrap-anywhere">
          <Badge tone="warn">{humanize(code)}</Badge> {message}
        </li>
      ))}
    </ul>
  );
}
