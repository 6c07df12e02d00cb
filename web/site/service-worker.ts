// Keeps the site's own files for working offline, and adds the headers that threads need. It never sees a user's data.

/** Set by the build. The version is a digest of all the files. */
declare const site: { version: string; files: string[] };

type WorkerEvent = {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(answer: Promise<Response>): void;
};
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
// Several copies of the site may share an origin, and so its caches.
const cachePrefix = `holdfast ${scope} `;
const cacheName = cachePrefix + site.version;

/** A page that this worker serves is isolated, so it needs one core. The other is kept only if it is ever asked for. */
const otherCore = navigator.hardwareConcurrency > 1 ? "parts/serial-" : "parts/threads-";

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  // A part's name holds its digest, so only the other files can be stale in the browser's own cache.
  await cache.addAll(
    site.files
      .filter((file) => !file.startsWith(otherCore))
      .map((file) => new Request(file, { cache: file.startsWith("parts/") ? "default" : "reload" })),
  );
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  // The last version stays, for a page that is still loading its parts.
  const older = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function fetchAndKeep(file: string, request: Request): Promise<Response> {
  const response = await fetch(request);
  if (response.ok && file.startsWith(otherCore)) await (await caches.open(cacheName)).put(file, response.clone());
  return response;
}

async function answer(file: string, request: Request): Promise<Response> {
  const response =
    (await caches.match(file, { cacheName })) ?? (await caches.match(file)) ?? (await fetchAndKeep(file, request));
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  headers.set("Cross-Origin-Resource-Policy", "cross-origin");
  headers.set("Document-Isolation-Policy", "isolate-and-require-corp");
  return new Response(response.body, { headers });
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { url } = event.request;
  const file = url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  const isOwn = url.startsWith(scope) && (site.files.includes(file) || file.startsWith("parts/"));
  if (isOwn) event.respondWith(answer(file, event.request));
});

export {};
