import type { ReactNode } from "react";
import { JoinScreen } from "@/screens/operate/access/join-screen";

export default async function Page({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  return <JoinScreen token={decodeURIComponent((await params).token)} />;
}
