// Far enough past a limit, the server refuses the request unread, and what was typed would be lost.
const picker = document.querySelector("[data-max-files]");
const { maxFiles, maxBytes } = picker.dataset;

picker.form.addEventListener("input", () => {
  const tooLarge = (parts) => (new Blob(parts).size > maxBytes ? "An import takes at most 1 MB in all." : "");
  const tooMany = picker.files.length > maxFiles ? `An import takes at most ${maxFiles} files.` : "";
  picker.setCustomValidity(tooMany || tooLarge([...picker.files]));
  const boxes = [...picker.form.querySelectorAll("textarea")];
  boxes.at(-1).setCustomValidity(tooLarge(boxes.map((box) => box.value)));
});
