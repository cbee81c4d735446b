import type { ReactNode } from "react";
import { RolloutScreen } from "@/screens/release/rollouts/rollout-screen";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <RolloutScreen id={decodeURIComponent(id)} />;
}
