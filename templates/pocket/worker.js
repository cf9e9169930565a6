// The pocket table's service worker. It keeps one whole build, so that the pocket opens with no network.

const { folder, files } = {{ build|safe }};
const PREFIX = `fronteira-pocket ${registration.scope} `;
const CACHE = PREFIX + folder;

async function fetchTheBuild() {
  await (await caches.open(CACHE)).addAll(files);
}

async function dropOlderBuilds() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function answer(request) {
  const path = request.url.slice(registration.scope.length).split(/[?#]/)[0];
  // The build has its own copy of index.html, since a host may serve another build's for a while.
  const file = ["", "index.html"].includes(path) ? `${folder}start.html` : path;
  const kept = await (await caches.open(CACHE)).match(new URL(file, registration.scope), { ignoreVary: true });
  if (!kept) return fetch(request);
  // A browser refuses a page that was reached by a redirect, and some hosts redirect to drop “.html”.
  return kept.redirected ? new Response(kept.body, kept) : kept;
}

/** Take over from the older build now, unless another tab has it open: that one may be in the middle of a game. */
async function update(asker) {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  if (tabs.some(({ id, url }) => id !== asker.id && url.startsWith(registration.scope))) asker.postMessage("busy");
  else await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(fetchTheBuild()));
addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
addEventListener("message", (event) => event.waitUntil(update(event.source)));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const ours = url.startsWith(registration.scope) && !url.includes("/api/v1/");
  if (ours && ["GET", "HEAD"].includes(method)) event.respondWith(answer(event.request));
});
