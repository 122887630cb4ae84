/**
 * Which worker checks the text after it has been typed in, and compares its odds.
 *
 * It is `slow`, so that `typing` is free for completion meanwhile. Only when `slow` is held by other work, such as a
 * long question or a deep check, does `typing` do it. A check that is overtaken by a keystroke is left to finish and
 * its answer dropped, since to abort it would cost the worker.
 */

import type { Lane } from "../engine/lane";
import { slow } from "../engine/lanes";
import { typing } from "./editor/calls";

const MILLISECONDS = { forSlow: 1000, poll: 25 };

let slowIsChecking = false;

export async function pause(milliseconds: number, stale: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  stale.throwIfAborted();
}

export const isIdle = (lane: Lane) => lane.state.peek() === "idle";

export async function freeLane(stale: AbortSignal): Promise<Lane> {
  const limit = performance.now() + MILLISECONDS.forSlow;
  slow.start();
  while (!isIdle(slow) && slow.state.peek() !== "off") {
    if (!slowIsChecking && isIdle(typing) && performance.now() > limit) return typing;
    await pause(MILLISECONDS.poll, stale);
  }
  return slow;
}

export async function checkIn<Result>(lane: Lane, call: Promise<Result>, stale: AbortSignal): Promise<Result> {
  if (lane === slow) slowIsChecking = true;
  const result = await call.finally(() => {
    if (lane === slow) slowIsChecking = false;
  });
  stale.throwIfAborted();
  return result;
}
