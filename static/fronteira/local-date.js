// The server may be in another time zone, and past midnight while the table is not.
for (const input of document.querySelectorAll("[data-local-date] input")) {
  const now = new Date();
  const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  if (input.value === input.defaultValue) input.value = today;
}
