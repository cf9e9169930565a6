// The rules are a page of their own. Give it the pocket's theme, and a way back to where the reader was.

if (localStorage.getItem("fronteira:pocket:theme") === "light") document.documentElement.dataset.theme = "light";
addEventListener("DOMContentLoaded", () => {
  document.getElementById("back").hash = sessionStorage.getItem("fronteira:pocket:route") ?? "";
});
