"use client";

import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { toastError } from "@/ui/toast";
import { Code } from "@/ui/values";

async function downloadConfiguration(): Promise<void> {
  // The YAML writer is large, and few visits need it.
  const { formatGovernance } = await import("@crivo/core/governance/format-governance");
  const file = new Blob([formatGovernance(await api("GET /config", {}))], { type: "application/yaml" });
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: "governance.yaml",
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

export function ConfigurationCard(): ReactNode {
  const download = useMutation({ mutationFn: downloadConfiguration, onError: toastError });
  return (
    <Card title="Configuration">
      <p className="max-w-3xl text-muted">
        What is in force, as a governance file to keep under version control and load with <Code>crivo apply</Code>.
        Provider keys and drafts of approved evaluators are left out.
      </p>
      <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
        Download governance.yaml
      </Button>
    </Card>
  );
}
