import { effect } from "@preact/signals";
import type { Lane, Remote } from "./lane";

const step: Remote<{ number: number }, boolean> = "warming.step";
const PAUSE = 400;

/** Has each new worker of the lane do a little of its first-time work whenever it has been idle for a moment. */
export function warmWhileIdle(lane: Lane): void {
  let number = 0;
  let isWarm = false;
  effect(() => {
    if (lane.state.value === "starting") [number, isWarm] = [0, false];
    if (lane.state.value !== "idle") return;
    const pause = setTimeout(async () => {
      if (!isWarm) isWarm = !(await lane.call(step, { number: number++ }).catch(() => false));
    }, PAUSE);
    return () => clearTimeout(pause);
  });
}
