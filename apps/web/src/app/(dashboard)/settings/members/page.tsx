import type { ReactNode } from "react";
import { MembersScreen } from "@/screens/operate/access/members-screen";

export default function Page(): ReactNode {
  return <MembersScreen />;
}
