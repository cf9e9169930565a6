// Shows how a delivery went, with no reload, for as long as one is waiting.
const states = (root) => [...root.querySelectorAll("[data-state]")].map((row) => row.dataset.state).join();

async function refresh() {
  const shown = document.getElementById("webhook");
  if (!states(shown).includes("pending")) return;
  const page = document.hidden ? "" : await fetch(location.href).then((answer) => answer.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("webhook");
  if (fresh && states(fresh) !== states(shown)) shown.replaceWith(fresh);
  setTimeout(refresh, 2000);
}

setTimeout(refresh, 500);
