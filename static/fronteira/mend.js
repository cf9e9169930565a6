// Takes the editor to a line that was refused.

const editor = document.querySelector("#editor textarea");

function select(number) {
  const lines = editor.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  editor.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  // No line wraps, so all are one height.
  editor.scrollTop = (editor.scrollHeight * (number - 1)) / lines.length - editor.clientHeight / 3;
}

const faults = document.querySelectorAll("[data-line]");
for (const fault of faults) {
  fault.addEventListener("click", () => {
    editor.focus();
    select(Number(fault.dataset.line));
  });
}
if (faults.length) {
  editor.focus({ preventScroll: true });
  select(Number(faults[0].dataset.line));
}
