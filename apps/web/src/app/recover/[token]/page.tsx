import type { ReactNode } from "react";
import { RecoverScreen } from "@/screens/operate/access/recover-screen";

export default async function Page({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  return <RecoverScreen token={decodeURIComponent((await params).token)} />;
}
