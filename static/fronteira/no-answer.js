// htmx leaves the page as it was when a request fails, which would look like a tap that missed.
const notice = document.getElementById("no-answer");
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  notice.hidden = Boolean(detail.successful);
});
