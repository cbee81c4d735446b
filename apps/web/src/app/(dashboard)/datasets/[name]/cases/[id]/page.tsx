import type { ReactNode } from "react";
import { CaseScreen } from "@/screens/quality/datasets/case-screen";

export default async function Page({ params }: { params: Promise<{ name: string; id: string }> }): Promise<ReactNode> {
  const { name, id } = await params;
  return <CaseScreen name={decodeURIComponent(name)} id={decodeURIComponent(id)} />;
}
