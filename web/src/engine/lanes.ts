import { Lane } from "./lane";
import { warmWhileIdle } from "./warming";

/** For what people wait on as they type or play. Each call has a short timeout, so it is hardly ever replaced. */
export const quick = new Lane({ afterAbort: 10_000, withoutReport: 45_000 });
warmWhileIdle(quick);

/** For long work, which can be stopped. It starts when it is first needed. */
export const slow = new Lane({ afterAbort: 700, withoutReport: Infinity });
