import type { ReactNode } from "react";
import type { Label } from "@/client/resources";
import { Badge } from "@/ui/badge";
import { humanize } from "@/ui/format";
import { Muted } from "@/ui/values";

export function LabelValue({ label: { measure, value } }: { label: Label }): ReactNode {
  return (
    <span className="font-medium">
      <Muted>{measure}</Muted> {value !== null && String(value)}
    </span>
  );
}

export function LabelBadge({ label: { gold, waiting, source, kind, value, superseded } }: { label: Label }): ReactNode {
  if (gold && superseded) return <Badge>Superseded</Badge>;
  if (gold) return <Badge tone="good">Gold</Badge>;
  if (waiting) return <Badge tone="warn">{value === null ? "Retraction waits" : "Waiting"}</Badge>;
  if (source === "model") return <Badge tone="accent">Model</Badge>;
  return <Badge>{kind === "review" || kind === "retraction" ? humanize(kind) : "Earlier"}</Badge>;
}

export function authorOf({ annotator, created_by }: Label): string {
  return annotator ? `${annotator}, sent by ${created_by.name}` : created_by.name;
}
