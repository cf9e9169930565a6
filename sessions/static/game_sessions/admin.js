// A text box has no line numbers, so the link in a refusal selects its line there.
for (const link of document.querySelectorAll("a[data-line]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const box = document.querySelector(link.hash);
    const lines = box.value.split("\n");
    const number = Math.min(Number(link.dataset.line), lines.length);
    const end = lines.slice(0, number).join("\n").length;
    box.focus();
    box.setSelectionRange(end - lines[number - 1].length, end);
    box.scrollTop = (box.scrollHeight * (number - 0.5)) / lines.length - box.clientHeight / 2;
  });
}

// Far past the limit, Django drops a request before any view can answer it and hand the text back.
for (const box of document.querySelectorAll("textarea[data-max-bytes]")) {
  box.form.addEventListener("submit", (event) => {
    const tooLarge = new Blob([box.value]).size > Number(box.dataset.maxBytes);
    box.setCustomValidity(tooLarge ? "This log is too large: a log has at most 1 MB." : "");
    if (!box.reportValidity()) event.preventDefault();
  });
}
