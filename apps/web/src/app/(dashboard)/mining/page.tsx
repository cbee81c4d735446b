import type { ReactNode } from "react";
import { MiningScreen } from "@/screens/mining/mining-screen";

export default function Page(): ReactNode {
  return <MiningScreen />;
}
