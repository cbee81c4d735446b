import type { ReactNode } from "react";
import { ExecutionScreen } from "@/screens/pipeline/executions/execution-screen";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <ExecutionScreen id={decodeURIComponent((await params).id)} />;
}
