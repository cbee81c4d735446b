import type { ReactNode } from "react";
import { QueueScreen } from "@/screens/quality/review/queue-screen";

export default async function Page({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  return <QueueScreen name={decodeURIComponent((await params).name)} />;
}
