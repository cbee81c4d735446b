import type { ReactNode } from "react";
import { MineCaseScreen } from "@/screens/quality/mining/mine-case-screen";

export default function Page(): ReactNode {
  return <MineCaseScreen />;
}
