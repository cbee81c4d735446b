import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import { Entrance } from "@/shell/entrance";
import { ButtonLink } from "@/ui/button";

export default function NotFound(): ReactNode {
  return (
    <Entrance title="Page not found" description="Nothing lives at this address.">
      <ButtonLink href={paths.home()} variant="primary" className="w-full">
        Go to the dashboard
      </ButtonLink>
    </Entrance>
  );
}
