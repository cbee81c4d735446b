import type { ReactNode } from "react";
import { ExperimentScreen } from "@/screens/release/experiments/experiment-screen";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <ExperimentScreen id={decodeURIComponent(id)} />;
}
