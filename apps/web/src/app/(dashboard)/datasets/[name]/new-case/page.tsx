import type { ReactNode } from "react";
import { NewCaseScreen } from "@/screens/quality/datasets/case-screen";

export default async function Page({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  const { name } = await params;
  return <NewCaseScreen name={decodeURIComponent(name)} />;
}
