import { z } from "zod";

// zod would try `new Function`, which the pages' Content-Security-Policy reports as a violation. Next.js runs this file
// first, before any module builds a schema.
z.config({ jitless: true });
