// What this phone can do for the pocket table: open it with no network, keep its storage, install it, update it.

const workers = navigator.serviceWorker;
const installed = matchMedia("(display-mode: standalone)");
let registration = null;
let refused = !workers;
let installPrompt = null;
let kept = false;
let otherTabs = false;

/** Show the parts of the page whose `data-if` holds on this phone. */
export function showPhone() {
  const holds = {
    offline: registration?.active,
    fetching: !refused && !registration?.active,
    insecure: refused,
    update: registration?.waiting && workers.controller,
    "other-tabs": otherTabs,
    kept,
    "not-kept": !kept,
    install: installPrompt,
    "install-by-hand": !installPrompt && !installed.matches && !refused,
    share: navigator.canShare?.({ files: [new File([], "night.txt", { type: "text/plain" })] }),
  };
  for (const part of document.querySelectorAll("[data-if]")) part.hidden = !holds[part.dataset.if];
}

export async function askToKeepStorage() {
  kept ||= await navigator.storage?.persist?.();
  showPhone();
}

/** Have the service worker fetch this build, and look for a newer one. That waits until the pocket is closed. */
export async function prepareForNoNetwork() {
  kept = await navigator.storage?.persisted?.();
  try {
    registration = await workers.register("worker.js");
    const watch = () => registration.installing?.addEventListener("statechange", showPhone);
    registration.addEventListener("updatefound", watch);
    watch();
    // This also tries again if the network went away while the files were fetched.
    addEventListener("online", () => workers.register("worker.js").catch(() => {}));
    registration.update().catch(() => {});
  } catch {
    refused = !workers?.controller;
  }
  showPhone();
}

function update() {
  workers.addEventListener("controllerchange", () => location.reload());
  workers.onmessage = () => {
    otherTabs = true;
    showPhone();
  };
  registration.waiting.postMessage("update");
}

addEventListener("beforeinstallprompt", (event) => {
  // The browser's own banner could cover the pad in the middle of a game.
  event.preventDefault();
  installPrompt = event;
  showPhone();
});

addEventListener("click", async ({ target }) => {
  if (target.id === "update") update();
  if (target.id !== "install") return;
  await installPrompt.prompt();
  installPrompt = null;
  askToKeepStorage();
});
