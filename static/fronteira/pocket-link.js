// A night from the pocket table is in the link's fragment, which the browser does not send. Post it, for a preview.

function preview() {
  const form = document.getElementById("night");
  const fragment = location.hash.slice(1);
  if (!fragment) return;
  // The page holds an earlier night, and came by a POST. Only another address makes the browser fetch it afresh.
  if (!form) return location.replace(`${location.search || "?"}&again#${fragment}`);
  form.elements.fragment.value = fragment;
  // Or Back would come here, and be sent forward again.
  history.replaceState(null, "", location.pathname + location.search);
  form.submit();
}

addEventListener("hashchange", preview);
preview();
