/** Has the site kept for use offline, and offers each new version. Plain http has no service workers, and goes without. */

import { quick } from "../engine/lanes";
import { notify } from "../ui/Notices";
import type { Message } from "./service-worker";

const AFTER_START = 2000; // time for the first answer
const BETWEEN_CHECKS = 3_600_000;

const tell = (worker: ServiceWorker | null, message: Message) => worker?.postMessage(message);

function offerReload(registration: ServiceWorkerRegistration): void {
  function reload() {
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    tell(registration.waiting, { type: "take over" });
  }
  notify({
    key: "version",
    text: "A new version of Dicewright is ready.",
    actions: [{ title: "Reload", run: reload }],
  });
}

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register("service-worker.js");
  function watch() {
    const [worker, isUpdate] = [registration.installing, registration.active !== null];
    worker?.addEventListener(
      "statechange",
      () => worker.state === "installed" && isUpdate && offerReload(registration),
    );
  }
  watch();
  registration.addEventListener("updatefound", watch);
  if (registration.waiting && registration.active) offerReload(registration);
  tell(registration.active, { type: "running", script: document.querySelector("script")?.src ?? "" });
  setInterval(() => registration.update().catch(() => {}), BETWEEN_CHECKS);
}

/** By the time that Python has started, the large files are in the browser's cache, and are not downloaded again. */
export function installForOffline(): void {
  let hasStarted = false;
  quick.state.subscribe((state) => {
    if (hasStarted || state === "off" || state === "starting") return;
    hasStarted = true;
    setTimeout(() => register().catch(() => {}), AFTER_START);
  });
}
