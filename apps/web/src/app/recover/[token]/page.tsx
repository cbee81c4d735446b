import type { ReactNode } from "react";
import { RecoverScreen } from "@/screens/access/recover-screen";

export default async function Page({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  return <RecoverScreen token={decodeURIComponent((await params).token)} />;
}
