import type { ReactNode } from "react";
import { AlertScreen } from "@/screens/pipeline/alerts/alert-screen";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <AlertScreen id={decodeURIComponent((await params).id)} />;
}
