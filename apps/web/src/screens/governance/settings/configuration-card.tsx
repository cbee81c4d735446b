import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { saveFile } from "@/client/save-file";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { toastError } from "@/ui/toast";
import { Code } from "@/ui/values";

async function downloadConfiguration(): Promise<void> {
  // The YAML writer is large, and few visits need it.
  const { formatGovernance } = await import("@crivo/core/governance/format-governance");
  saveFile("governance.yaml", formatGovernance(await api("GET /config", {})), "application/yaml");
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
