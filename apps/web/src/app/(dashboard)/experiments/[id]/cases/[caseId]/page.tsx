import type { ReactNode } from "react";
import { CaseRunsScreen } from "@/screens/release/experiments/case-runs-screen";

export default async function Page({
  params,
}: {
  params: Promise<{ id: string; caseId: string }>;
}): Promise<ReactNode> {
  const { id, caseId } = await params;
  return <CaseRunsScreen id={decodeURIComponent(id)} caseId={decodeURIComponent(caseId)} />;
}
