/**
 * Serves one version of the site from a cache that is filled whole before it is used. Older caches stay for as long as
 * a page may be running their version.
 */

declare const VERSION: string;
/** The SHA-256 of each file but the page, by its path from this script. */
declare const DIGESTS: Record<string, string>;
declare const PAGE_SCRIPT: string;

// TypeScript cannot have a worker's globals beside the DOM's.
interface WorkerEvent {
  request: Request;
  data: unknown;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

export type Message = { type: "take over" } | { type: "running"; script: string };

const HOME = self.registration.scope;
const PREFIX = `dicewright ${HOME} `;
const CACHE = PREFIX + VERSION;

async function digestOf(content: ArrayBuffer): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** From the nearest place that has the right content: an earlier version, the browser's own cache, or the host. */
async function obtain(url: string, isRight: (content: ArrayBuffer) => Promise<boolean>): Promise<Response> {
  const sources = [
    () => caches.match(url),
    () => fetch(url, { cache: "force-cache" }),
    () => fetch(url, { cache: "reload" }),
  ];
  for (const source of sources) {
    const response = await source();
    if (!response?.ok) continue;
    const content = await response.arrayBuffer();
    if (await isRight(content)) return new Response(content, { headers: response.headers });
  }
  throw new Error(`${url} is missing, or of another version`);
}

async function install(): Promise<void> {
  const responses = new Map<string, Response>();
  for (const [path, digest] of Object.entries(DIGESTS)) {
    responses.set(HOME + path, await obtain(HOME + path, async (content) => (await digestOf(content)) === digest));
  }
  // Some hosts add to a page, so it is known by the version that it names.
  responses.set(HOME, await obtain(HOME, async (content) => new TextDecoder().decode(content).includes(VERSION)));
  const cache = await caches.open(CACHE);
  await Promise.all([...responses].map(([url, response]) => cache.put(url, response)));
}

async function answer(request: Request, url: string): Promise<Response> {
  const own = await caches.match(url, { cacheName: CACHE }).catch(() => undefined);
  const older = own || url === HOME ? undefined : await caches.match(url).catch(() => undefined);
  return own ?? older ?? fetch(request);
}

async function dropOtherVersions(): Promise<void> {
  const [pages, names] = [await self.clients.matchAll(), await caches.keys()];
  if (pages.length > 1 || self.registration.installing || self.registration.waiting) return;
  for (const name of names) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const path = url.slice(HOME.length);
  const isOurs = url.startsWith(HOME) && (!path || path.startsWith("assets/") || Object.hasOwn(DIGESTS, path));
  if (isOurs && event.request.method === "GET") event.respondWith(answer(event.request, url));
});

self.addEventListener("message", (event) => {
  const message = event.data as Message;
  if (message.type === "take over") event.waitUntil(self.skipWaiting());
  else if (message.script.endsWith(PAGE_SCRIPT)) event.waitUntil(dropOtherVersions());
});
