import type { ReactNode } from "react";
import { DatasetScreen } from "@/screens/quality/datasets/dataset-screen";

export default async function Page({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  const { name } = await params;
  return <DatasetScreen name={decodeURIComponent(name)} />;
}
