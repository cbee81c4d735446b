import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError } from "@/client/api-error";
import { paths } from "@/client/paths";
import { hasUnsavedWork } from "@/ui/unsaved-work";

export function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    defaultOptions: {
      // By default a request waits in silence while the browser is offline. It should fail where the user sees it.
      queries: { networkMode: "always", retry: false },
      mutations: { networkMode: "always" },
    },
    queryCache: new QueryCache({
      onError: (error) => {
        const hasSessionEnded = error instanceof ApiError && error.status === 401;
        // A form with typing stays, and offers to sign in beside it.
        if (hasSessionEnded && !hasUnsavedWork()) location.assign(paths.signIn(location.pathname + location.search));
      },
    }),
    // Nearly every change reaches the gate's verdict and several lists, so nothing keeps track of which.
    mutationCache: new MutationCache({ onSuccess: () => void client.invalidateQueries() }),
  });
  return client;
}
