// The replay's form works by itself. This adds the arrow keys, and steps without loading the page anew.

const steps = document.getElementById("steps");
const WAYS = { ArrowLeft: "before", ArrowRight: "after" };

// One step at a time, since each starts from where the last one ended.
let queue = Promise.resolve();

function step(button) {
  queue = queue.then(async () => {
    if (button.disabled) return;
    const address = `?move=${button.value}`;
    try {
      show(new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html"));
      history.replaceState(null, "", address);
    } catch {
      // The browser, or the page that came instead, says what is wrong.
      location.assign(address);
    }
  });
}

function show(page) {
  for (const id of ["moment", "said"]) document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
  for (const button of steps.elements) {
    const { value, disabled } = page.getElementById(button.id);
    Object.assign(button, { value, disabled });
  }
}

if (steps) {
  document.getElementById("keys").hidden = false;
  steps.addEventListener("submit", (event) => {
    event.preventDefault();
    step(event.submitter);
  });
  addEventListener("keydown", (event) => {
    if (!WAYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(document.getElementById(`${event.shiftKey ? "scene" : "move"}-${WAYS[event.key]}`));
  });
}
