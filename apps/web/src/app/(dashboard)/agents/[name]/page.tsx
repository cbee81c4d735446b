import type { ReactNode } from "react";
import { AgentScreen } from "@/screens/release/agent/agent-screen";

export default async function Page({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  return <AgentScreen name={decodeURIComponent((await params).name)} />;
}
