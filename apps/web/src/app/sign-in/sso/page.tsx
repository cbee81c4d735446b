import type { ReactNode } from "react";
import { SsoReturnScreen } from "@/screens/access/sso-return-screen";

export default function Page(): ReactNode {
  return <SsoReturnScreen />;
}
