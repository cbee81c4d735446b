import type { ReactNode } from "react";
import { DeskScreen } from "@/screens/quality/review/desk-screen";

export default async function Page({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  return <DeskScreen name={decodeURIComponent((await params).name)} />;
}
