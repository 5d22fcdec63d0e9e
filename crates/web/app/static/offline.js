// The service worker: one release's files, kept for use with no network. The build puts RELEASE and FILES above this.
/* global RELEASE, FILES */

// Other copies of the app may share this host.
const prefix = `triline ${self.registration.scope} `;

self.addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(prefix + RELEASE).then((cache) => cache.addAll(fresh)));
});

// A tab asks for this release. Any other tab would then run the old one on new files, so there must be none.
self.addEventListener("message", (event) => {
  const takeOver = async () => {
    const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
    if (tabs.filter(({ url }) => url.startsWith(self.registration.scope)).length > 1) event.source.postMessage("busy");
    else await self.skipWaiting();
  };
  event.waitUntil(takeOver());
});

self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(prefix) && name !== prefix + RELEASE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

/** A picture that is shared to the app goes no further than this device. */
async function receive(request) {
  const picture = (await request.formData()).get("picture");
  await (await caches.open("triline-files")).put("shared", new Response(picture));
  return Response.redirect("./#bring/shared", 303);
}

/** A part of the engine that is fetched on demand is kept from then on. */
async function answer(request) {
  const cache = await caches.open(prefix + RELEASE);
  const kept = await cache.match(request, { ignoreSearch: true, ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && request.url.includes("/binding/")) await cache.put(request, response.clone()).catch(() => {});
  return response;
}

self.addEventListener("fetch", (event) => {
  event.respondWith(event.request.method === "POST" ? receive(event.request) : answer(event.request));
});
