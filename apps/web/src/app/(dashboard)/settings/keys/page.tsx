import type { ReactNode } from "react";
import { KeysScreen } from "@/screens/operate/access/keys-screen";

export default function Page(): ReactNode {
  return <KeysScreen />;
}
