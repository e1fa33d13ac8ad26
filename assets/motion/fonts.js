// Lends the app's fonts to a show. Players' names are on the board already, so Flutter has fetched those that they need.
const FALLBACK = /\/v\d+\/[^/]+\.woff2$|\/rare\.woff2$/;
// Safari can't draw our emoji.
const families = ["ShowSans", "'Apple Color Emoji'"];

async function lend(family, address) {
  const response = await fetch(address);
  document.fonts.add(await new FontFace(family, await response.arrayBuffer()).load());
}

const lent = new Set();

function lendFallbacks(entries) {
  for (const { name } of entries) {
    if (!FALLBACK.test(name) || lent.has(name)) continue;
    lent.add(name);
    families.push(`Show${lent.size}`);
    lend(`Show${lent.size}`, name);
  }
  document.documentElement.style.setProperty("--sans", [...families, "system-ui", "sans-serif"].join());
}

lend("ShowSans", Loader.url("assets/fonts/sans.woff2"));
lend("ShowSerif", Loader.url("assets/fonts/serif.woff2"));
lendFallbacks([]);
new PerformanceObserver((list) => lendFallbacks(list.getEntries())).observe({ type: "resource", buffered: true });
