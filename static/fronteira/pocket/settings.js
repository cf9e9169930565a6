// The reader's language and theme.

const PREFIX = "fronteira:pocket:";
const known = document.documentElement.dataset.languages.split(" ");

export function language() {
  const liked = [localStorage.getItem(`${PREFIX}language`), ...navigator.languages.map((it) => it.toLowerCase())];
  return liked.flatMap((code) => [code, code?.split("-")[0]]).find((code) => known.includes(code)) ?? known[0];
}

export const isLight = () => localStorage.getItem(`${PREFIX}theme`) === "light";

export function remember(fields) {
  for (const name of ["language", "theme"]) if (fields.has(name)) localStorage.setItem(PREFIX + name, fields.get(name));
}

document.documentElement.dataset.theme = isLight() ? "light" : "dark";
