import type { CalibrationStatus } from "@crivo/core/calibration/standard";
import { STATUS_WORDS } from "@crivo/core/calibration/words";
import { phrase, word } from "@crivo/core/wording/phrase";
import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Badge, type Tone } from "@/ui/badge";
import { Notice } from "@/ui/notice";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { Muted } from "@/ui/values";

const TONES: Record<CalibrationStatus["status"], Tone> = {
  calibrated: "good",
  below_standard: "bad",
  too_few_labels: "warn",
};

const SUMMARIES: Record<CalibrationStatus["status"], string> = {
  calibrated: "is calibrated",
  below_standard: "is not calibrated",
  too_few_labels: "has too few labels to be calibrated",
};

type Props = { number: number; calibration: CalibrationStatus | null };

export function CalibrationBadge({ name, number, calibration }: Props & { name: string }): ReactNode {
  if (!calibration) return <Muted>Not needed</Muted>;
  return (
    <TextLink quiet href={paths.evaluator(name, { tab: "calibration", evaluator_version: String(number) })}>
      <Badge dot tone={TONES[calibration.status]} title={calibration.missing.join("\n") || undefined}>
        {STATUS_WORDS[calibration.status]}
      </Badge>
    </TextLink>
  );
}

export function StatusNotice({ number, calibration, children }: Props & { children?: ReactNode }): ReactNode {
  if (!calibration) return <Notice>Rules need no calibration. Labels still show how well they match people.</Notice>;
  const { status, missing } = calibration;
  return (
    <Notice tone={TONES[status]} title={`Version ${number} ${SUMMARIES[status]}`}>
      {missing.length === 0 && "Every measure meets the default standard."}
      {missing.map((lack) => (
        <p key={lack}>{lack}</p>
      ))}
      {status === "too_few_labels" && <p>{word(phrase("calibration.label_more"))}</p>}
      {children}
    </Notice>
  );
}

/** For whoever is about to make this version current. */
export function VersionCalibration({ name, number }: { name: string; number: number }): ReactNode {
  const query = useApi("GET /evaluators/{name}", { name });
  return (
    <Loaded query={query} what="its calibration">
      {({ versions }) => {
        const calibration = versions.find((version) => version.number === number)?.calibration;
        if (!calibration) return null;
        return (
          <StatusNotice number={number} calibration={calibration}>
            {calibration.status !== "calibrated" && <p>Environments that require calibrated judges may stay shut.</p>}
          </StatusNotice>
        );
      }}
    </Loaded>
  );
}
