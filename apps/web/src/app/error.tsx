"use client";

import type { ReactNode } from "react";
import { Entrance } from "@/shell/entrance";
import { Button } from "@/ui/button";

export default function ErrorPage(): ReactNode {
  return (
    <Entrance
      title="This page could not be shown"
      description="If it happens again, check the database and the server's log."
    >
      <Button variant="primary" className="w-full" onClick={() => location.reload()}>
        Try again
      </Button>
    </Entrance>
  );
}
