// Lets the dealer's screen reload during an outage. The server's copy wins whenever it answers.

const FILES = [{% for file in files %}"{{ file|escapejs }}", {% endfor %}];
// A browser fetches them all afresh when this file changes, so it names the rules' copy: {{ copy }}
const CACHE = "tablet";
let offlineUntil = 0;

self.addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const path = new URL(event.request.url).pathname;
  if (FILES.includes(path)) event.respondWith(freshOrKept(path));
});

async function freshOrKept(path) {
  const cache = await caches.open(CACHE);
  // One file that times out speaks for the rest, or a reload would wait for each in turn.
  if (Date.now() > offlineUntil) {
    const options = { cache: "no-cache", signal: AbortSignal.timeout(2000) };
    const response = await fetch(path, options).catch(() => null);
    if (response?.ok) await cache.put(path, response);
    else offlineUntil = Date.now() + 5000;
  }
  return (await cache.match(path)) ?? Response.error();
}
