import type { ReactNode } from "react";
import { SsoReturnScreen } from "@/screens/operate/access/sso-return-screen";

export default function Page(): ReactNode {
  return <SsoReturnScreen />;
}
