// The buttons that save a night's log as a file, share that file, or copy a link.

const fileCalled = (name) => new File([document.getElementById("log").textContent], name, { type: "text/plain" });

function save(name) {
  const href = URL.createObjectURL(fileCalled(name));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// Not navigator.clipboard, which a page served over plain HTTP does not have.
function copy(button) {
  const putText = (event) => {
    event.clipboardData.setData("text/plain", button.dataset.copy);
    event.preventDefault();
    button.textContent = button.dataset.done;
  };
  getSelection().selectAllChildren(button);
  document.addEventListener("copy", putText, { once: true });
  document.execCommand("copy");
}

addEventListener("click", ({ target }) => {
  const { save: saved, share, copy: copied } = target.dataset;
  if (saved) save(saved);
  // Closing the share sheet counts as a failure.
  else if (share) navigator.share({ files: [fileCalled(share)] }).catch((error) => error.name === "AbortError" || save(share));
  else if (copied) copy(target);
});
