// The page as a web site: it also installs the service worker, for threads and for working offline.
import "./page.ts";

async function installServiceWorker(): Promise<void> {
  const { serviceWorker } = navigator;
  // A new worker brings the isolation headers or a new version, and either needs a reload. That must cost nothing.
  let worthReloading = serviceWorker.controller !== null || !crossOriginIsolated;
  for (const type of ["pointerdown", "keydown", "input", "drop", "paste", "scroll", "holdfast-result"]) {
    const keep = (): void => {
      worthReloading = false;
    };
    addEventListener(type, keep, { capture: true, once: true });
  }
  serviceWorker.addEventListener("controllerchange", () => worthReloading && location.reload());
  await serviceWorker.register("service-worker.js");
}

// Sandboxed frames, plain HTTP and some private windows have no service workers. The page then runs on one thread.
installServiceWorker().catch(() => undefined);
