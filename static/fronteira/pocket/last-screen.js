// Keep the table as it was last drawn, so that a phone that has closed the pocket in mid-game shows it again at once.
// It is written with the taps, and so is never behind them.

import { SCREENS, begin } from "./storage.js";

// After this long, opening the pocket shows its front page and not the game.
const SAME_NIGHT_MS = 6 * 3600_000;
const BUILD = import.meta.url;

/** Keep the answer if it is a table's page or the fragment after a tap. Forget both if a night changes another way. */
export function keepScreen(transaction, { language, light }, { html, headers, changes }) {
  const screens = transaction.objectStore(SCREENS);
  const [route, isTap] = [headers.Table, "Tap-Revision" in headers];
  if (!isTap && (route || Object.keys(changes).some((key) => key.startsWith("moves:")))) screens.clear();
  if (!route) return;
  const screen = { route, isTap, html, build: BUILD, language, light, running: "Running" in headers, at: Date.now() };
  screens.put(screen, [route, Number(isTap)]);
}

/** Return the kept table for this request, as {route, page, fragment}, or null. No route means any game that is on. */
export async function lastScreen({ route, language, light }) {
  const all = (await begin("readonly")).objectStore(SCREENS).getAll();
  await new Promise((resolve) => (all.onsuccess = all.onerror = resolve));
  const page = all.result?.find((it) => !it.isTap);
  const fragment = all.result?.find((it) => it.isTap && it.route === page?.route);
  const fits = (it) => it.build === BUILD && it.language === language && it.light === light;
  const latest = fragment ?? page;
  if (!page || !fits(page) || !fits(latest)) return null;
  const wanted = route ? route === page.route : latest.running && Date.now() - latest.at < SAME_NIGHT_MS;
  return wanted ? { route: page.route, page: page.html, fragment: fragment?.html } : null;
}
