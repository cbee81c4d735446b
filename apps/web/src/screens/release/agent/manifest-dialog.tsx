import type { ReactNode } from "react";
import type { RowOf } from "@/client/hooks";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { humanize } from "@/ui/format";
import { Muted } from "@/ui/values";
import { TextViewer } from "@/ui/viewers/text-viewer";

export function ManifestDialog({ name, manifest }: RowOf<"GET /agents/{name}/versions">): ReactNode {
  if (!manifest) return <Muted>None</Muted>;
  return (
    <Dialog
      wide
      title={`Manifest of ${name}`}
      description="What this version is made of. It was fixed when it was set."
      trigger={
        <Button size="small" aria-label={`View the manifest of ${name}`}>
          View
        </Button>
      }
    >
      {Object.entries(manifest).map(([part, value]) => (
        <TextViewer mono key={part} label={humanize(part)} text={[value].flat().join("\n")} />
      ))}
    </Dialog>
  );
}
