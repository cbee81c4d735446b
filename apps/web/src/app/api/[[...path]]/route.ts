import { createApi } from "@/api/create-api.ts";
import { getServices } from "@/server/services.ts";

export const dynamic = "force-dynamic";

const api = createApi(getServices);

function handle(request: Request): Response | Promise<Response> {
  return api.fetch(request);
}

export { handle as DELETE, handle as GET, handle as OPTIONS, handle as PATCH, handle as POST, handle as PUT };
