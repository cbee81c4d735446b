import type { ReactNode } from "react";
import { DecisionScreen } from "@/screens/release/decision/decision-screen";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <DecisionScreen id={(await params).id} />;
}
