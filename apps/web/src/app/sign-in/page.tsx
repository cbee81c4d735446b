import type { ReactNode } from "react";
import { SignInScreen } from "@/screens/operate/access/sign-in-screen";

export default function Page(): ReactNode {
  return <SignInScreen />;
}
