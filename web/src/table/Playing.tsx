import type { Sitting } from "./sitting";

/** It shows only if the wait is long enough to be felt, above whatever holds it. */
export function Playing({ sitting }: { sitting: Sitting }) {
  if (!sitting.underWay.value.length) return null;
  return (
    <p class="table-playing soft">
      Playing…
      <button type="button" onClick={() => sitting.stop()}>
        Stop
      </button>
    </p>
  );
}
