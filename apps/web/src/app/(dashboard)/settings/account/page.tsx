import type { ReactNode } from "react";
import { AccountScreen } from "@/screens/operate/access/account-screen";

export default function Page(): ReactNode {
  return <AccountScreen />;
}
