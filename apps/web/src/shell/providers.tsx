"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Toaster } from "@/ui/toast";
import { guardBrowserExits } from "@/ui/unsaved-work";
import { createQueryClient } from "./query-client.ts";

if (typeof window !== "undefined") guardBrowserExits();

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(createQueryClient);
  return (
    <QueryClientProvider client={client}>
      {children}
      <Toaster />
    </QueryClientProvider>
  );
}
