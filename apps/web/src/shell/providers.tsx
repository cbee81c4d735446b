"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { Toaster } from "@/ui/toast";
import { guardBrowserExits } from "@/ui/unsaved-work";
import { createQueryClient } from "./query-client.ts";

// zod would try `new Function`, which the pages' Content-Security-Policy reports as a violation.
if (typeof window !== "undefined") z.config({ jitless: true });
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
