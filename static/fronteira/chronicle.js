const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => print());

// Paper cannot be unfolded.
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((it) => (it.open = true)));
