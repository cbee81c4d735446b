import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { Providers } from "@/shell/providers";
import { THEME_COOKIE } from "@/shell/theme";
import "./theme.css";

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    <html lang="en" data-theme={(await cookies()).get(THEME_COOKIE)?.value}>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
