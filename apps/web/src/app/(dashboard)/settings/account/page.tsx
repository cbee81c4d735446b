import type { ReactNode } from "react";
import { AccountScreen } from "@/screens/access/account-screen";

export default function Page(): ReactNode {
  return <AccountScreen />;
}
