import type { ReactNode } from "react";
import { KeysScreen } from "@/screens/access/keys-screen";

export default function Page(): ReactNode {
  return <KeysScreen />;
}
